stepscope_layer(
    USES analysis/advice profile
    SOURCES
        ChangeSection.cpp
        ChartSvg.cpp
        Compose.cpp
        Document.cpp
        FindingSections.cpp
        Html.cpp
        Markdown.cpp
        MemorySection.cpp
        RankSection.cpp
        ReportFiles.cpp
        RunSections.cpp
        StepSection.cpp
)
target_link_libraries(stepscope_report PRIVATE Boost::headers)
