set(unity_group views_shared)
stepscope_sources(stepscope_views
    Controls.cpp
    Dialogs.cpp
    FigureRow.cpp
    MessagePane.cpp
    QtText.cpp
    Remarks.cpp
    Theme.cpp
)
