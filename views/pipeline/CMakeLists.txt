stepscope_sources(stepscope_views
    PipelineDiagram.cpp
    PipelinePage.cpp
)
