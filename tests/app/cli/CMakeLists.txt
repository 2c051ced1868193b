stepscope_tests(core-tests
    TestCommandLine
    TestGolden
    TestInterface
    TestInterruption
    TestLimits
    TestOutputs
    TestReport
)
target_link_libraries(core-tests PRIVATE stepscope_cli)
target_compile_definitions(core-tests PRIVATE STEPSCOPE_CLI_PROGRAM="$<TARGET_FILE:stepscope>")
add_dependencies(core-tests stepscope)
