stepscope_tests(window-tests
    TestManyTracks
    TestTimeline
)
