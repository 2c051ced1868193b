stepscope_sources(stepscope_core
    AreaSummary.cpp
    Search.cpp
    SliceFacts.cpp
    SliceLinks.cpp
    SliceSet.cpp
)
