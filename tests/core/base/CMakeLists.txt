stepscope_tests(core-tests
    TestBase
)
