stepscope_tests(core-tests
    TestModel
)
