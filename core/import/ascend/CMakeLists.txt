stepscope_layer(
    USES import/chrome
    SOURCES
        AscendCommunication.cpp
        AscendDatabase.cpp
        AscendDeviceTables.cpp
        AscendFinder.cpp
        AscendHostTables.cpp
        AscendImporter.cpp
        AscendMemory.cpp
        AscendSteps.cpp
        AscendTasks.cpp
        TimelineTasks.cpp
)
