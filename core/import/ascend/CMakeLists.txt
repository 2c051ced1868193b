stepscope_layer(
    USES import/exported
    SOURCES
        AscendCommunication.cpp
        AscendDatabase.cpp
        AscendDeviceTables.cpp
        AscendDialect.cpp
        AscendFinder.cpp
        AscendHostTables.cpp
        AscendImporter.cpp
        AscendMemory.cpp
        AscendSteps.cpp
        AscendSystem.cpp
        AscendTasks.cpp
        CollectiveDrivers.cpp
        CubeCores.cpp
        TimelineTasks.cpp
)
