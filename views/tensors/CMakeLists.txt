set(unity_group views_resources)
stepscope_sources(stepscope_views
    TensorsPage.cpp
)
