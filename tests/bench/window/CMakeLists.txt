add_executable(bench-window)
stepscope_target(bench-window)
target_link_libraries(bench-window PRIVATE stepscope_test_support stepscope_window)
stepscope_sources(bench-window Cancels.cpp DenseRun.cpp Frames.cpp main.cpp Stalls.cpp)
