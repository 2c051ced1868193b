add_executable(bench-load)
stepscope_target(bench-load)
target_link_libraries(bench-load PRIVATE stepscope_core simdjson::simdjson nlohmann_json::nlohmann_json)
stepscope_sources(bench-load Analyses.cpp Load.cpp main.cpp SyntheticTrace.cpp)
