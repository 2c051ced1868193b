stepscope_layer(
    USES analysis/resources analysis/inspect analysis/efficiency analysis/ranks
    SOURCES
        Advice.cpp
        AdviceReport.cpp
        BusyCase.cpp
        CommunicationRules.cpp
        Compare.cpp
        DeviceRules.cpp
        ExtraWorkRules.cpp
        HostClaims.cpp
        HostRules.cpp
        MatrixRules.cpp
        MemoryRules.cpp
        ParallelRules.cpp
        RankCase.cpp
        Tally.cpp
)
