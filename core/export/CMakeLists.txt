stepscope_sources(stepscope_core
    ChromeExport.cpp
    ExportFields.cpp
    RankExport.cpp
)
