stepscope_layer(
    USES model
    SOURCES
        CannTerms.cpp
        CollectiveTerms.cpp
        CudaTerms.cpp
        Engines.cpp
        HipTerms.cpp
        KernelTables.cpp
        MindSporeTerms.cpp
        OperatorTables.cpp
        PyTorchTerms.cpp
        Remedies.cpp
        TaskTypes.cpp
        Terms.cpp
        TraceFields.cpp
        UserTerms.cpp
        Vocabulary.cpp
        WorkTerms.cpp
        XpuTerms.cpp
)
target_link_libraries(stepscope_import_vocabulary PRIVATE PkgConfig::RE2)
