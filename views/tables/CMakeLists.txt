set(unity_group views_shared)
stepscope_sources(stepscope_views
    ColumnChooser.cpp
    TableModel.cpp
    TableView.cpp
)
