stepscope_layer(
    USES analysis/steps analysis/communication
    SOURCES
        CriticalPath.cpp
        DependencyGraph.cpp
        GapCauses.cpp
        Gaps.cpp
        PathReport.cpp
        RankActivity.cpp
        RankGraph.cpp
        StepGraph.cpp
)
