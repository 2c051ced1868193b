find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

add_library(stepscope_options INTERFACE)
target_include_directories(stepscope_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(stepscope_options INTERFACE QT_NO_CAST_FROM_ASCII)
if(NOT MSVC)
    # Designated initializers leave members at their defaults on purpose.
    target_compile_options(stepscope_options INTERFACE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these falsely inside std::string and std::optional (GCC bugs 105329 and 80635).
    target_compile_options(stepscope_options INTERFACE -Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # Clang 19 reports a call inside std::stable_sort of libstdc++ 12.
    target_compile_options(stepscope_options INTERFACE -Wno-deprecated-declarations)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
    # In a unity build GCC takes each source for a header, where file-local types would be a fault.
    target_compile_options(stepscope_options INTERFACE -Wno-subobject-linkage)
endif()

# Gives a target the project's options. Further arguments are library headers worth precompiling.
function(stepscope_target target)
    target_link_libraries(${target} PRIVATE stepscope_options)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    if(STEPSCOPE_PRECOMPILE)
        target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <memory> <mutex>
            <optional> <span> <stop_token> <string> <unordered_map> <variant> <vector> <tl/expected.hpp> ${ARGN})
    endif()
endfunction()

# Adds this folder's sources to a target. A unity build compiles and lints them as one unit, so file-local names
# must differ within a folder.
function(stepscope_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    # Small folders share a unit by setting `unity_group`, since each unit parses the libraries' headers anew.
    if(unity_group)
        set(group ${unity_group})
    endif()
    set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
endfunction()

# Makes this folder of core a library, such as stepscope_import_chrome, which links the folders that it USES.
function(stepscope_layer)
    cmake_parse_arguments(LAYER "" "" "USES;SOURCES" ${ARGN})
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/core ${CMAKE_CURRENT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER stepscope_${folder} target)
    add_library(${target} STATIC)
    stepscope_target(${target} <fmt/format.h> <tsl/robin_map.h>)
    stepscope_sources(${target} ${LAYER_SOURCES})
    foreach(used IN LISTS LAYER_USES)
        string(MAKE_C_IDENTIFIER stepscope_${used} lower)
        if(NOT TARGET ${lower})
            message(FATAL_ERROR "core/${folder} uses core/${used}, which core/CMakeLists.txt does not list below it.")
        endif()
        target_link_libraries(${target} PUBLIC ${lower})
    endforeach()
    target_link_libraries(stepscope_core INTERFACE ${target})
endfunction()

# The moc of Qt 6.4 cannot parse libstdc++'s <concepts>, and needs nothing from it.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
