stepscope_layer(
    USES import/discovery import/vocabulary
    SOURCES
        ImportSupport.cpp
        PipelineCounters.cpp
)
