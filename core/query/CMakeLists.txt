stepscope_layer(
    USES analysis/advice
    SOURCES
        CommandTables.cpp
        OpenTable.cpp
        Query.cpp
        RowIndex.cpp
        ScanPlan.cpp
        Schema.cpp
        SliceRows.cpp
        SqlConnection.cpp
        SqlFunctions.cpp
        VirtualTables.cpp
)
target_link_libraries(stepscope_query PRIVATE SQLite::SQLite3 PkgConfig::RE2)
