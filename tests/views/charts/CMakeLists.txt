stepscope_tests(window-tests
    TestCharts
)
