add_executable(bench-inputs)
stepscope_target(bench-inputs)
target_link_libraries(bench-inputs PRIVATE stepscope_synthetic SQLite::SQLite3)
stepscope_sources(bench-inputs main.cpp)
