set(unity_group views_operators)
stepscope_sources(stepscope_views
    DrillPane.cpp
    FlameGraph.cpp
    KernelsPage.cpp
    OperatorCharts.cpp
    OperatorTreeModel.cpp
    OperatorsPage.cpp
    TreePane.cpp
)
