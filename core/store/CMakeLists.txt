stepscope_sources(stepscope_core
    Notes.cpp
    Cache.cpp
    RankImage.cpp
)
