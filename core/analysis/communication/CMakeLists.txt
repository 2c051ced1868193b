stepscope_layer(
    USES analysis/steps
    SOURCES
        Blame.cpp
        Collectives.cpp
        Communication.cpp
        CommunicationTables.cpp
        GroupTraffic.cpp
        Groups.cpp
        Matching.cpp
        Skew.cpp
        Stages.cpp
        StepParts.cpp
        StepWaits.cpp
        Traffic.cpp
        Transfers.cpp
)
