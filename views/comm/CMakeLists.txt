stepscope_sources(stepscope_views
    CommPage.cpp
    CommPictures.cpp
)
