stepscope_sources(stepscope_core
    Discovery.cpp
    Grouping.cpp
    Producers.cpp
    Search.cpp
)
