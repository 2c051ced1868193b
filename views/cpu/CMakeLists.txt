stepscope_sources(stepscope_views
    CpuPage.cpp
)
