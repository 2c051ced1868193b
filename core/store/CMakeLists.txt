stepscope_sources(stepscope_core
    Notes.cpp
)
