stepscope_tests(core-tests
    TestInput
    TestMemory
    TestTensors
)
