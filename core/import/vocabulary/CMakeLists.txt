stepscope_layer(
    USES model
    SOURCES
        TaskTypes.cpp
)
