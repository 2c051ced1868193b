add_library(stepscope_fuzz_cases STATIC)
stepscope_target(stepscope_fuzz_cases)
target_link_libraries(stepscope_fuzz_cases PUBLIC stepscope_synthetic PRIVATE SQLite::SQLite3)
stepscope_sources(stepscope_fuzz_cases FuzzCase.cpp RankChecks.cpp)

# Without libFuzzer it is still compiled, so that it is linted and does not rot.
add_library(stepscope_fuzz_entry OBJECT FuzzEntry.cpp)
target_link_libraries(stepscope_fuzz_entry PRIVATE stepscope_options PUBLIC stepscope_fuzz_cases)

if(STEPSCOPE_FUZZ)
    # The harness's own branches would only distract the fuzzer.
    foreach(target stepscope_fuzz_cases stepscope_fuzz_entry stepscope_synthetic)
        target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
    endforeach()
    add_executable(stepscope-fuzz)
    target_link_libraries(stepscope-fuzz PRIVATE stepscope_fuzz_entry)
    target_link_options(stepscope-fuzz PRIVATE -fsanitize=fuzzer)
endif()
