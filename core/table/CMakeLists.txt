stepscope_sources(stepscope_core
    Table.cpp
    TableText.cpp
)
