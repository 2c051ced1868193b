stepscope_layer(
    USES import/chrome
    SOURCES
        KinetoDialect.cpp
        KinetoMemory.cpp
)
