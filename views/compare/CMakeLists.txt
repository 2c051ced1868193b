stepscope_sources(stepscope_views
    ComparePage.cpp
    CompareSide.cpp
)
