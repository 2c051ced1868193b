stepscope_sources(stepscope_core
    ArgsReader.cpp
    ImportSupport.cpp
    OutputGuard.cpp
    PipelineCounters.cpp
    Profile.cpp
    TraceBlocks.cpp
)

add_subdirectory(ascend)
add_subdirectory(discovery)
add_subdirectory(chrome)
add_subdirectory(sample)
add_subdirectory(mindspore)
add_subdirectory(nsight)
