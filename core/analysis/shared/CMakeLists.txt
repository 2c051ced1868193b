stepscope_layer(
    USES table import/vocabulary
    SOURCES
        Caveats.cpp
        GraphCaptures.cpp
        HostStacks.cpp
        HostThreads.cpp
        OperatorLookup.cpp
        Origins.cpp
        Statistics.cpp
        WorkNames.cpp
)
