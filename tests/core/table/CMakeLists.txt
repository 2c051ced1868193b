stepscope_tests(core-tests
    TestTableText
)
