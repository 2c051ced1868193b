add_subdirectory(language)
if(STEPSCOPE_WINDOW)
    add_subdirectory(window)
endif()
add_subdirectory(cli)

add_executable(stepscope-cli main.cpp)
target_link_libraries(stepscope-cli PRIVATE stepscope_options stepscope_cli stepscope_language)

if(TARGET stepscope_window)
    add_executable(stepscope main.cpp)
    target_compile_definitions(stepscope PRIVATE STEPSCOPE_HAS_WINDOW)
    target_link_libraries(stepscope PRIVATE stepscope_options stepscope_cli stepscope_language stepscope_window)
endif()
