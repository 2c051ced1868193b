# Adds this folder's test classes to an executable, and each one to CTest.
function(stepscope_tests target)
    list(TRANSFORM ARGN APPEND .cpp OUTPUT_VARIABLE sources)
    stepscope_sources(${target} ${sources})
    foreach(class IN LISTS ARGN)
        add_test(NAME ${class} COMMAND ${target} ${class})
    endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(core)
if(STEPSCOPE_WINDOW)
    add_subdirectory(views)
endif()
