set(unity_group views_shared)
stepscope_sources(stepscope_views
    Storing.cpp
    Task.cpp
    Workers.cpp
)
