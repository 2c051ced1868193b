stepscope_sources(stepscope_core
    SampleRecorder.cpp
    SampleRun.cpp
    SampleTraining.cpp
)
