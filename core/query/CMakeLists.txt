stepscope_sources(stepscope_core
    Query.cpp
    Schema.cpp
    VirtualTables.cpp
)
