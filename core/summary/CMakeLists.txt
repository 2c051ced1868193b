stepscope_layer(
    USES import/discovery analysis/operators
    SOURCES
        Summarize.cpp
        SummaryBody.cpp
        SummaryFile.cpp
        SummaryFinder.cpp
)
target_include_directories(stepscope_summary SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
