set(unity_group tests_core_outputs)
stepscope_tests(core-tests
    TestSummaries
)
