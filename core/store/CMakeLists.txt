stepscope_layer(
    USES import/discovery
    SOURCES
        Cache.cpp
        Notes.cpp
        NotesFolder.cpp
        RankImage.cpp
)
target_link_libraries(stepscope_store PRIVATE nlohmann_json::nlohmann_json PkgConfig::XXHASH Boost::headers)
target_compile_definitions(stepscope_store PRIVATE STEPSCOPE_VERSION="${PROJECT_VERSION}")
