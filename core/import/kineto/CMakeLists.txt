stepscope_layer(
    USES import/chrome
    SOURCES
        KinetoDevices.cpp
        KinetoDialect.cpp
        KinetoMemory.cpp
        MergedRanks.cpp
)
