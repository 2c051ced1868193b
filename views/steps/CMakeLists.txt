stepscope_sources(stepscope_views
    StepBars.cpp
    StepFigures.cpp
    StepsPage.cpp
)
