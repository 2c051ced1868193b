stepscope_sources(stepscope_views
    LifetimeChart.cpp
    MemoryPage.cpp
)
