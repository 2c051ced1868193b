stepscope_layer(
    USES analysis/shared
    SOURCES
        Kernels.cpp
        OperatorCalls.cpp
        OperatorTree.cpp
        Operators.cpp
        OperatorsReport.cpp
        OriginCaveats.cpp
)
