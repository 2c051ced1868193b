stepscope_sources(stepscope_core
    NsightImporter.cpp
)
