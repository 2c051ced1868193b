stepscope_layer(
    USES import/discovery import/vocabulary
    SOURCES
        AllocationLog.cpp
        DeviceTracks.cpp
        ImportSupport.cpp
        PipelineCounters.cpp
        UserRanges.cpp
)
