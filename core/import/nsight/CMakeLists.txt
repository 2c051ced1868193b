stepscope_layer(
    USES import/support
    SOURCES
        NsightImporter.cpp
        NsightNodes.cpp
)
