add_library(stepscope_synthetic STATIC)
stepscope_target(stepscope_synthetic)
target_include_directories(stepscope_synthetic SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(stepscope_synthetic PUBLIC stepscope_core PRIVATE SQLite::SQLite3 LibArchive::LibArchive)
stepscope_sources(stepscope_synthetic
    AscendClusters.cpp
    AscendProfiles.cpp
    Encoders.cpp
    MindSporeProfiles.cpp
    OtherProfiles.cpp
    OwnFiles.cpp
    ParallelJob.cpp
    RocprofProfile.cpp
    Snapshots.cpp
    XPlanes.cpp
)
