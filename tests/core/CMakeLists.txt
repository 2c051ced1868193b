add_executable(core-tests main.cpp)
stepscope_target(core-tests <QTest> <QTemporaryDir>)
set_target_properties(core-tests PROPERTIES AUTOMOC ON)
target_link_libraries(core-tests PRIVATE stepscope_test_support nlohmann_json::nlohmann_json SQLite::SQLite3 ZLIB::ZLIB)

add_subdirectory(base)
add_subdirectory(producers)
add_subdirectory(readers)
add_subdirectory(resources)
