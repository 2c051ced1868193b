stepscope_sources(stepscope_core
    ArgsReader.cpp
    ImportSupport.cpp
    Profile.cpp
)

add_subdirectory(ascend)
add_subdirectory(discovery)
add_subdirectory(chrome)
add_subdirectory(sample)
