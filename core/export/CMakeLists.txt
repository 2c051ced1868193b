stepscope_layer(
    USES import/exported args
    SOURCES
        ChromeExport.cpp
        EventStream.cpp
        ExportFields.cpp
        ExportedSlices.cpp
        RankExport.cpp
        SeparateOverlaps.cpp
        SliceWriter.cpp
)
