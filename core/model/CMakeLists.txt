stepscope_layer(
    USES io
    SOURCES
        Args.cpp
        Attributes.cpp
        Counter.cpp
        DerivedTracks.cpp
        DeviceTasks.cpp
        EngineSteps.cpp
        FlowBinding.cpp
        InferredSteps.cpp
        Intervals.cpp
        Lanes.cpp
        LaunchQueue.cpp
        Metrics.cpp
        Occurrences.cpp
        Rank.cpp
        RankBuilder.cpp
        RankMemory.cpp
        RankSet.cpp
        Scope.cpp
        Slice.cpp
        Step.cpp
        StepMarkers.cpp
        StepWindows.cpp
        Unrecorded.cpp
)
target_link_libraries(stepscope_model PRIVATE Boost::headers)
