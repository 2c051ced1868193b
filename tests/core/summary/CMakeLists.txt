stepscope_tests(core-tests
    TestSummaries
)
