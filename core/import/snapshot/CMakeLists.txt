stepscope_layer(
    USES import/support
    SOURCES
        AllocatorHistory.cpp
        SnapshotFinder.cpp
        SnapshotImporter.cpp
        SnapshotRecords.cpp
        SnapshotStacks.cpp
)
