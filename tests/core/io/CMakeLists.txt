set(unity_group tests_core_base)
stepscope_tests(core-tests
    TestFileFormats
    TestFiles
    TestTableReader
)
