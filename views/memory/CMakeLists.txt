set(unity_group views_resources)
stepscope_sources(stepscope_views
    BaseChoice.cpp
    HolderFlame.cpp
    LifetimeChart.cpp
    MemoryPage.cpp
    MemoryPanels.cpp
    SegmentChart.cpp
)
