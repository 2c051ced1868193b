stepscope_layer(
    USES import/discovery import/vocabulary
    SOURCES
        DeviceTracks.cpp
        ImportSupport.cpp
        PipelineCounters.cpp
)
