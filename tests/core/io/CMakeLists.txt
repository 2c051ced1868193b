stepscope_tests(core-tests
    TestFileFormats
    TestFiles
    TestTableReader
)
