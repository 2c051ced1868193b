add_library(stepscope_fuzz_cases STATIC)
stepscope_target(stepscope_fuzz_cases)
target_link_libraries(stepscope_fuzz_cases PUBLIC stepscope_synthetic PRIVATE SQLite::SQLite3)
stepscope_sources(stepscope_fuzz_cases FuzzCase.cpp RankChecks.cpp)

# Without libFuzzer it is still compiled, so that it is linted and does not rot.
add_library(stepscope_fuzz_entry OBJECT FuzzEntry.cpp)
target_link_libraries(stepscope_fuzz_entry PRIVATE stepscope_options PUBLIC stepscope_fuzz_cases)

if(STEPSCOPE_FUZZ)
    # Every counter is cleared and read for each input, so only the code that reads files guides the fuzzer. The rest
    # runs seldom, and is built the quick way. Tracing each comparison took a fifth of the time; tokens.dict stands in.
    get_target_property(layers stepscope_core INTERFACE_LINK_LIBRARIES)
    foreach(layer IN LISTS layers)
        if(layer MATCHES "^stepscope_(analysis_.*|query|export|report|sample)$")
            target_compile_options(${layer} PRIVATE -O0)
        elseif(layer MATCHES "^stepscope_(io|args|import_.*|store|summary)$"
               AND NOT layer MATCHES "_(discovery|vocabulary)$")
            target_compile_options(${layer} PRIVATE -fsanitize=fuzzer-no-link
                -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
        endif()
    endforeach()
    add_executable(stepscope-fuzz)
    target_link_libraries(stepscope-fuzz PRIVATE stepscope_fuzz_entry)
    target_link_options(stepscope-fuzz PRIVATE -fsanitize=fuzzer)
endif()
