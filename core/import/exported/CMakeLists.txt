stepscope_layer(
    USES import/kineto
    SOURCES
        ExportDialect.cpp
)
