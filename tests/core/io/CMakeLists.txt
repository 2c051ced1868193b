stepscope_tests(core-tests
    TestFiles
)
