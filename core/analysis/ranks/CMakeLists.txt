stepscope_layer(
    USES analysis/communication
    SOURCES
        Outliers.cpp
        RankComparison.cpp
        RankTables.cpp
        Schedule.cpp
        SlowTraffic.cpp
        StageLanes.cpp
        WaitedFor.cpp
)
