stepscope_layer(
    USES model table
    SOURCES
        Caveats.cpp
        HostStacks.cpp
        HostThreads.cpp
        OperatorLookup.cpp
        Statistics.cpp
)
