add_library(stepscope_language STATIC)
stepscope_target(stepscope_language)
target_link_libraries(stepscope_language PRIVATE stepscope_core Qt6::Core)
stepscope_sources(stepscope_language Language.cpp)

set(catalogue ${CMAKE_CURRENT_BINARY_DIR}/stepscope_zh_CN.qm)
set(translation ${PROJECT_SOURCE_DIR}/translations/stepscope_zh_CN.ts)
add_custom_command(OUTPUT ${catalogue} DEPENDS ${translation}
    COMMAND Qt6::lrelease -silent ${translation} -qm ${catalogue} VERBATIM)
qt_add_resources(stepscope_language translations PREFIX /stepscope/translations BASE ${CMAKE_CURRENT_BINARY_DIR}
    FILES ${catalogue})
