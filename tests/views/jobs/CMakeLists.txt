if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=thread")
    stepscope_tests(window-tests TestPlantedRace)
    set_tests_properties(TestPlantedRace PROPERTIES PASS_REGULAR_EXPRESSION "Location is global '[^']*plantedValue")
endif()
