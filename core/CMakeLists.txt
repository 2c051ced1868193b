add_library(stepscope_core STATIC)
stepscope_target(stepscope_core <fmt/format.h> <tsl/robin_map.h>)
target_compile_definitions(stepscope_core PRIVATE STEPSCOPE_VERSION="${PROJECT_VERSION}")
target_include_directories(stepscope_core SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(stepscope_core
    PUBLIC tl::expected tsl::robin_map fmt::fmt Threads::Threads
    PRIVATE ZLIB::ZLIB LibArchive::LibArchive SQLite::SQLite3 simdjson::simdjson nlohmann_json::nlohmann_json
            FastFloat::fast_float PkgConfig::XXHASH)
if(STEPSCOPE_ISAL AND ISAL_FOUND)
    target_link_libraries(stepscope_core PRIVATE PkgConfig::ISAL)
    target_compile_definitions(stepscope_core PRIVATE STEPSCOPE_HAS_ISAL)
endif()

add_subdirectory(analysis)
add_subdirectory(base)
add_subdirectory(import)
add_subdirectory(io)
add_subdirectory(model)
add_subdirectory(store)
add_subdirectory(table)
add_subdirectory(export)
add_subdirectory(query)
add_subdirectory(summary)
