stepscope_sources(stepscope_core
    Summarize.cpp
    SummaryBody.cpp
    SummaryFile.cpp
    SummaryFinder.cpp
)
