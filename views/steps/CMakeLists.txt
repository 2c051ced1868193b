set(unity_group views_time)
stepscope_sources(stepscope_views
    StepBars.cpp
    StepFigures.cpp
    StepsPage.cpp
)
