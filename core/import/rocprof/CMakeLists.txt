stepscope_layer(
    USES import/support
    SOURCES
        RocprofFinder.cpp
        RocprofImporter.cpp
)
