stepscope_sources(stepscope_core
    SampleRecorder.cpp
    SampleResources.cpp
    SampleRun.cpp
    SampleTraining.cpp
)
