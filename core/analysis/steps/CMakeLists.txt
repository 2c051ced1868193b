stepscope_layer(
    USES analysis/shared
    SOURCES
        Steps.cpp
)
