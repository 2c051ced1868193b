stepscope_sources(stepscope_core
    SliceSet.cpp
)
