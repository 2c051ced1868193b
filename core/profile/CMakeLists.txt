stepscope_layer(
    USES import/mindspore import/nsight store summary
    SOURCES
        ArchiveRuns.cpp
        ChromeTraces.cpp
        Discovery.cpp
        OutputGuard.cpp
        Producers.cpp
        Profile.cpp
)
