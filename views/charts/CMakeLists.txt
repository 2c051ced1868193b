set(unity_group views_shared)
stepscope_sources(stepscope_views
    BarChart.cpp
    Chart.cpp
    FlameChart.cpp
    HeatMap.cpp
    LineChart.cpp
    SeriesPlot.cpp
    TimeScale.cpp
)
