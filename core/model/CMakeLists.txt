stepscope_layer(
    USES io
    SOURCES
        Args.cpp
        Counter.cpp
        DerivedTracks.cpp
        FlowBinding.cpp
        Intervals.cpp
        Lanes.cpp
        Metrics.cpp
        Rank.cpp
        RankBuilder.cpp
        RankMemory.cpp
        RankSet.cpp
        Scope.cpp
        Slice.cpp
)
target_link_libraries(stepscope_model PRIVATE Boost::headers)
