stepscope_tests(window-tests
    TestMemoryJobs
    TestResourcePages
)
target_link_libraries(window-tests PRIVATE stepscope_synthetic)
