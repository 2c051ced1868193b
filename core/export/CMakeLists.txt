stepscope_layer(
    USES args
    SOURCES
        ChromeExport.cpp
        ExportFields.cpp
        ExportedSlices.cpp
        RankExport.cpp
)
