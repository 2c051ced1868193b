stepscope_tests(core-tests
    TestCache
    TestNotes
)
