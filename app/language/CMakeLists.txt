add_library(stepscope_language STATIC)
stepscope_target(stepscope_language)
target_link_libraries(stepscope_language PRIVATE stepscope_core)
set(translation ${PROJECT_SOURCE_DIR}/translations/stepscope_zh_CN.ts)

# The messages of core become a table, so that the commands need no Qt and can be linked statically.
set(table ${CMAKE_CURRENT_BINARY_DIR}/ChineseMessages.cpp)
add_custom_command(OUTPUT ${table} DEPENDS ${translation} MessageTable.cmake ChineseMessages.cpp.in
    COMMAND ${CMAKE_COMMAND} -DTRANSLATION=${translation} -DTABLE=${table}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/MessageTable.cmake VERBATIM)
stepscope_sources(stepscope_language Language.cpp ${table})

if(STEPSCOPE_WINDOW)
    target_link_libraries(stepscope_language PRIVATE Qt6::Core)
    target_compile_definitions(stepscope_language PRIVATE STEPSCOPE_HAS_QT)
    set(catalogue ${CMAKE_CURRENT_BINARY_DIR}/stepscope_zh_CN.qm)
    add_custom_command(OUTPUT ${catalogue} DEPENDS ${translation}
        COMMAND Qt6::lrelease -silent ${translation} -qm ${catalogue} VERBATIM)
    qt_add_resources(stepscope_language translations PREFIX /stepscope/translations BASE ${CMAKE_CURRENT_BINARY_DIR}
        FILES ${catalogue})
endif()
