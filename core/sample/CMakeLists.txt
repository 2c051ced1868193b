stepscope_layer(
    USES import/support
    SOURCES
        SampleRecorder.cpp
        SampleResources.cpp
        SampleRun.cpp
        SampleTraining.cpp
)
