stepscope_layer(
    USES io
    SOURCES
        Args.cpp
        Counter.cpp
        DerivedTracks.cpp
        FlowBinding.cpp
        Intervals.cpp
        Lanes.cpp
        Rank.cpp
        RankBuilder.cpp
        RankSet.cpp
        Scope.cpp
        Slice.cpp
)
