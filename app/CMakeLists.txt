add_subdirectory(language)
if(STEPSCOPE_WINDOW)
    add_subdirectory(window)
endif()
add_subdirectory(cli)

add_executable(stepscope main.cpp)
target_link_libraries(stepscope PRIVATE stepscope_options stepscope_cli stepscope_language)

# The window is a module, so that commands neither need the graphical libraries nor wait for them to load.
if(TARGET stepscope_window)
    add_library(stepscope-window MODULE WindowModule.cpp)
    set_target_properties(stepscope-window PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(stepscope-window PRIVATE stepscope_options stepscope_window)
    if(STEPSCOPE_PORTABLE)
        target_compile_definitions(stepscope-window PRIVATE STEPSCOPE_PORTABLE)
    endif()
    # One folder further up, CPack would take it for a public library and call ldconfig.
    install(TARGETS stepscope-window LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/stepscope/modules)

    file(RELATIVE_PATH installed_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/stepscope/modules)
    target_compile_definitions(stepscope PRIVATE STEPSCOPE_MODULE_FOLDER="${installed_folder}"
        STEPSCOPE_WINDOW_MODULE="$<TARGET_FILE_NAME:stepscope-window>")
    target_link_libraries(stepscope PRIVATE Qt6::Core)
    add_dependencies(stepscope stepscope-window)
endif()
