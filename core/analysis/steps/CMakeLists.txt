stepscope_layer(
    USES import/vocabulary analysis/shared
    SOURCES
        MarkerHint.cpp
        StepTables.cpp
        Steps.cpp
)
