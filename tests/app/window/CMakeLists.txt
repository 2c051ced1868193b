stepscope_tests(window-tests
    TestJobs
    TestKeptNotes
    TestSettings
    TestUnfinishedWork
    TestWindow
)
