stepscope_tests(core-tests
    TestChromeExport
)
