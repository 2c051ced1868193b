stepscope_layer(
    USES model
    SOURCES
        Conversions.cpp
        Grouping.cpp
        Search.cpp
)
