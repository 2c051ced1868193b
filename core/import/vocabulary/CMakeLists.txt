stepscope_layer(
    USES model
    SOURCES
        CannTerms.cpp
        CollectiveTerms.cpp
        CudaTerms.cpp
        DataTypes.cpp
        Engines.cpp
        HipTerms.cpp
        KernelTables.cpp
        MemoryRemedies.cpp
        MindSporeTerms.cpp
        NameTable.cpp
        OperatorRemedies.cpp
        OperatorTables.cpp
        PyTorchTerms.cpp
        Remedies.cpp
        StackFrames.cpp
        TaskTypes.cpp
        Terms.cpp
        TraceFields.cpp
        UserTerms.cpp
        Vocabulary.cpp
        WorkTerms.cpp
        XlaTerms.cpp
        XpuTerms.cpp
)
target_link_libraries(stepscope_import_vocabulary PRIVATE PkgConfig::RE2)

file(READ peaks.csv peaks)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS peaks.csv)
configure_file(PeaksText.cpp.in PeaksText.cpp @ONLY)
stepscope_sources(stepscope_import_vocabulary ${CMAKE_CURRENT_BINARY_DIR}/PeaksText.cpp)
