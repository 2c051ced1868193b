stepscope_layer(
    USES analysis/shared
    SOURCES
        OperatorCalls.cpp
        OperatorTree.cpp
        Operators.cpp
)
