stepscope_sources(stepscope_views
    OverviewPage.cpp
)
