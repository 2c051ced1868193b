stepscope_tests(window-tests
    TestOperatorsPage
)
