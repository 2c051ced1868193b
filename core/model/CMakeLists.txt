stepscope_sources(stepscope_core
    Counter.cpp
    RankSet.cpp
    Scope.cpp
    Slice.cpp
)
