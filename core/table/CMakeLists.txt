stepscope_layer(
    USES base
    SOURCES
        RowOrder.cpp
        Table.cpp
        TableText.cpp
)
