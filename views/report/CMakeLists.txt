stepscope_sources(stepscope_views
    PictureRows.cpp
    ReportMaker.cpp
    TimelinePicture.cpp
)
