stepscope_sources(stepscope_core
    AscendFinder.cpp
    AscendImporter.cpp
)
