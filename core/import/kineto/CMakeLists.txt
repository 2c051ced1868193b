stepscope_layer(
    USES import/chrome
    SOURCES
        KinetoDevices.cpp
        KinetoDialect.cpp
        KinetoGroups.cpp
        KinetoMemory.cpp
        MergedRanks.cpp
)
