stepscope_tests(core-tests
    TestFileFormats
    TestTableReader
)
