stepscope_sources(stepscope_core
    ImportSupport.cpp
)

add_subdirectory(ascend)
add_subdirectory(discovery)
