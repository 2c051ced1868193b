stepscope_layer(
    USES args import/vocabulary analysis/operators analysis/causes analysis/resources
    SOURCES
        Advice.cpp
        CommunicationRules.cpp
        Compare.cpp
        DeviceRules.cpp
        HostRules.cpp
)
