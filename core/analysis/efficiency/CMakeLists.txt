stepscope_layer(
    USES analysis/operators analysis/causes analysis/communication
    SOURCES
        CallModeller.cpp
        CallTensors.cpp
        CostedCalls.cpp
        Efficiency.cpp
        EfficiencyReport.cpp
        Hardware.cpp
        KernelCosts.cpp
        OperatorCosts.cpp
        Waterfall.cpp
)
