set(unity_group views_resources)
stepscope_sources(stepscope_views
    LifetimeChart.cpp
    MemoryPage.cpp
)
