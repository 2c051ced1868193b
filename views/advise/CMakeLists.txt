stepscope_sources(stepscope_views
    AdvicePage.cpp
    Findings.cpp
)
