stepscope_layer(
    USES model table
    SOURCES
        DeviceTasks.cpp
        HostStacks.cpp
        HostThreads.cpp
        OperatorLookup.cpp
        Statistics.cpp
)
