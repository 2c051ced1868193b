stepscope_layer(
    USES analysis/steps analysis/communication
    SOURCES
        CriticalPath.cpp
        DependencyGraph.cpp
        Gaps.cpp
        PathReport.cpp
        RankGraph.cpp
)
