stepscope_tests(core-tests
    TestChromeDamage
    TestChromeImport
    TestLayoutMatcher
)

add_executable(value-scan-twins ValueScanTwins.cpp)
target_link_libraries(value-scan-twins PRIVATE stepscope_options)
set_target_properties(value-scan-twins PROPERTIES UNITY_BUILD OFF)
add_test(NAME ValueScanTwins COMMAND value-scan-twins)
