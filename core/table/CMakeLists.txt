stepscope_layer(
    USES base
    SOURCES
        Table.cpp
        TableText.cpp
)
