stepscope_layer(
    USES table args import/vocabulary
    SOURCES
        Caveats.cpp
        GraphCaptures.cpp
        HostStacks.cpp
        HostThreads.cpp
        OperatorLookup.cpp
        Origins.cpp
        SourceLines.cpp
        Statistics.cpp
        WorkNames.cpp
)
