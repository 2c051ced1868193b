set(unity_group views_operators)
stepscope_sources(stepscope_views
    QueryPage.cpp
)
