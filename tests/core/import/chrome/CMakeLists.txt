stepscope_tests(core-tests
    TestChromeDamage
    TestChromeImport
    TestLayoutMatcher
)
