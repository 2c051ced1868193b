stepscope_layer(
    USES model
    SOURCES
        ArgsReader.cpp
        EventText.cpp
        TraceBlocks.cpp
)
