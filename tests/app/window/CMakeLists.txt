stepscope_tests(window-tests
    TestJobs
    TestKeptNotes
    TestWindow
)
