stepscope_layer(
    USES analysis/shared
    SOURCES
        MarkerHint.cpp
        PhaseTimes.cpp
        StepTables.cpp
        StepCount.cpp
        Steps.cpp
)
