set(unity_group views_time)
stepscope_sources(stepscope_views
    MarkerOffer.cpp
    StepBars.cpp
    StepFigures.cpp
    StepsPage.cpp
)
