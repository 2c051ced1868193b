stepscope_sources(stepscope_core
    ArchiveRuns.cpp
    Conversions.cpp
    Discovery.cpp
    Grouping.cpp
    Producers.cpp
    Search.cpp
)
