stepscope_sources(stepscope_views
    GapsPage.cpp
)
