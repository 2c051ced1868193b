set(unity_group views_time)
stepscope_sources(stepscope_views
    AdvicePage.cpp
    Findings.cpp
)
