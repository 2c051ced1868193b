cmake_minimum_required(VERSION 3.25)
project(Stepscope VERSION 0.2.0 DESCRIPTION "Viewer for ML training profiles" LANGUAGES C CXX)

option(STEPSCOPE_WINDOW "Build the window; without it the program has only its commands" ON)
option(STEPSCOPE_TESTS "Build the tests" ON)
option(STEPSCOPE_BENCHMARKS "Build the benchmarks with the tests" ON)
option(STEPSCOPE_ISAL "Inflate with ISA-L where it is installed, rather than with zlib" ON)
option(STEPSCOPE_FUZZ "Build the libFuzzer program; see the fuzz preset" OFF)
option(STEPSCOPE_PORTABLE "Build the window for the portable archive, which has its own Qt and fonts" OFF)
option(STEPSCOPE_PRECOMPILE "Precompile library headers, for quick rebuilds of single files" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# In position-independent code GCC inlines no function that another library could replace.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# moc needs no built library, so linting need not wait for one.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(core)
if(STEPSCOPE_WINDOW)
    add_subdirectory(views)
endif()
add_subdirectory(app)

if(STEPSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/Install.cmake)
