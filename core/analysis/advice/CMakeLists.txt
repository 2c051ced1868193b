stepscope_sources(stepscope_core
    Advice.cpp
    CommunicationRules.cpp
    DeviceRules.cpp
    HostRules.cpp
)
