set(unity_group tests_views_shared)
stepscope_tests(window-tests
    TestTables
)
