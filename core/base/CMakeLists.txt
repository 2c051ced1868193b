stepscope_sources(stepscope_core
    Diagnostics.cpp
    FlatVector.cpp
    Job.cpp
    Message.cpp
    Text.cpp
    Units.cpp
)
