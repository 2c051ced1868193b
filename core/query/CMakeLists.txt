stepscope_layer(
    USES analysis/operators analysis/steps analysis/inspect
    SOURCES
        Query.cpp
        Schema.cpp
        VirtualTables.cpp
)
target_link_libraries(stepscope_query PRIVATE SQLite::SQLite3)
