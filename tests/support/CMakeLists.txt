add_library(stepscope_test_support STATIC)
stepscope_target(stepscope_test_support)
target_link_libraries(stepscope_test_support PUBLIC stepscope_core Qt6::Test)
target_compile_definitions(stepscope_test_support PUBLIC STEPSCOPE_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
stepscope_sources(stepscope_test_support
    ModelTrace.cpp
    RandomJob.cpp
    TestRegistry.cpp
    Traces.cpp
)
