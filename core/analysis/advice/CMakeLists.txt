stepscope_layer(
    USES analysis/resources analysis/inspect analysis/efficiency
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
        RankCase.cpp
        Tally.cpp
)
