stepscope_sources(stepscope_views
    PathPage.cpp
)
