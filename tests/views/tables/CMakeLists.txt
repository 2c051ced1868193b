stepscope_tests(window-tests
    TestTables
)
