stepscope_layer(
    USES model
    SOURCES
        CannTerms.cpp
        CollectiveTerms.cpp
        CudaTerms.cpp
        HipTerms.cpp
        MindSporeTerms.cpp
        PyTorchTerms.cpp
        TaskTypes.cpp
        Terms.cpp
        TraceFields.cpp
        Vocabulary.cpp
        XpuTerms.cpp
)
