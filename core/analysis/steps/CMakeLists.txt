stepscope_layer(
    USES analysis/shared
    SOURCES
        MarkerHint.cpp
        PhaseTimes.cpp
        StepTables.cpp
        Steps.cpp
)
