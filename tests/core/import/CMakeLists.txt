stepscope_tests(core-tests
    TestArguments
    TestAscend
    TestClusterFiles
    TestDamage
    TestDeviceRanks
    TestDeviceWork
    TestDiscovery
    TestMindSpore
    TestNsight
    TestRocprof
    TestSnapshots
    TestSystemRecords
    TestVocabulary
    TestXPlane
)
target_compile_definitions(core-tests PRIVATE STEPSCOPE_FUZZ_CASES="${PROJECT_SOURCE_DIR}/tests/fuzz/cases")
target_link_libraries(core-tests PRIVATE stepscope_fuzz_cases)

add_subdirectory(chrome)
