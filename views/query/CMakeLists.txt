stepscope_sources(stepscope_views
    QueryPage.cpp
)
