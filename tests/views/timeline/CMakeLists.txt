stepscope_tests(window-tests
    TestAreas
    TestManyTracks
    TestRows
    TestTimeline
)
