set(unity_group views_shared)
stepscope_sources(stepscope_views
    TableModel.cpp
    TableView.cpp
)
