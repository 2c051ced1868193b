# Adds this folder's test classes to an executable, and each one to CTest.
function(stepscope_tests target)
    list(TRANSFORM ARGN APPEND .cpp OUTPUT_VARIABLE sources)
    stepscope_sources(${target} ${sources})
    foreach(class IN LISTS ARGN)
        add_test(NAME ${class} COMMAND ${target} ${class})
        # Without TZ, glibc reallocates the zone's name on each thread, under a lock that ThreadSanitizer cannot see.
        set_tests_properties(${class} PROPERTIES
            ENVIRONMENT "TZ=UTC;TSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/tests/support/tsan-suppressions.txt'")
    endforeach()
endfunction()

add_test(NAME CheckLayers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/test-check-layers)

add_subdirectory(support)
add_subdirectory(synthetic)
add_subdirectory(fuzz)
add_subdirectory(core)
add_subdirectory(app/cli)
if(STEPSCOPE_WINDOW)
    add_subdirectory(views)
    add_subdirectory(app/window)
endif()
if(STEPSCOPE_BENCHMARKS)
    add_subdirectory(bench/inputs)
    add_subdirectory(bench/load)
    if(STEPSCOPE_WINDOW)
        add_subdirectory(bench/window)
    endif()
endif()

# The tests' own code builds in half the time unoptimized; what they test keeps the build's flags.
foreach(target core-tests window-tests stepscope_synthetic)
    if(TARGET ${target} AND NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endforeach()

# UBSan's checks of pointers are slow to compile, so only the code that reads profiles keeps them.
foreach(target core-tests window-tests stepscope_synthetic stepscope_fuzz_cases stepscope_views stepscope_window)
    if(TARGET ${target} AND CMAKE_CXX_FLAGS_DEBUG MATCHES "undefined")
        target_compile_options(${target} PRIVATE -fno-sanitize=null,alignment,vptr,pointer-overflow)
    endif()
endforeach()
