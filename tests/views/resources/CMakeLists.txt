stepscope_tests(window-tests
    TestResourcePages
)
target_link_libraries(window-tests PRIVATE stepscope_synthetic)
