stepscope_tests(core-tests
    TestCache
)
