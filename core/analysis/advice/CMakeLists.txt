stepscope_layer(
    USES analysis/operators analysis/causes analysis/resources analysis/inspect
    SOURCES
        Advice.cpp
        AdviceReport.cpp
        CommunicationRules.cpp
        Compare.cpp
        DeviceRules.cpp
        HostClaims.cpp
        HostRules.cpp
        RankCase.cpp
        Tally.cpp
)
