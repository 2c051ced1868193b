stepscope_tests(core-tests
    TestQuery
)
