add_subdirectory(language)
if(STEPSCOPE_WINDOW)
    add_subdirectory(window)
endif()
