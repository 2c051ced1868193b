stepscope_layer(
    USES model
    SOURCES
        ConcurrentFiles.cpp
        Conversions.cpp
        Grouping.cpp
        Search.cpp
)
