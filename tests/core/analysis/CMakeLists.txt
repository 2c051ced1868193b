stepscope_tests(core-tests
    TestAdvice
    TestCauses
    TestOperators
    TestStepsAndCommunication
    TestSearch
)
