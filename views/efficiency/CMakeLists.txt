set(unity_group views_operators)
stepscope_sources(stepscope_views
    EfficiencyPage.cpp
    Roofline.cpp
    WaterfallChart.cpp
)
