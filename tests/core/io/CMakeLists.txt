set(unity_group tests_core_base)
stepscope_tests(core-tests
    TestCompression
    TestFileFormats
    TestFiles
    TestPickle
    TestTableReader
)
