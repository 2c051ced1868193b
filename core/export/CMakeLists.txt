stepscope_layer(
    USES args
    SOURCES
        ChromeExport.cpp
        ExportFields.cpp
        RankExport.cpp
)
