stepscope_tests(window-tests
    TestTimeline
)
