stepscope_sources(stepscope_views
    TensorsPage.cpp
)
