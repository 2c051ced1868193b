stepscope_layer(
    USES analysis/shared
    SOURCES
        Collectives.cpp
        Communication.cpp
        Skew.cpp
)
