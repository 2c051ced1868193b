stepscope_layer(
    USES import/mindspore import/nsight store summary
    SOURCES
        ArchiveRuns.cpp
        CaptureTraces.cpp
        ChromeTraces.cpp
        DeviceRanks.cpp
        Discovery.cpp
        HostOnlyTraces.cpp
        OutputGuard.cpp
        Producers.cpp
        Profile.cpp
)
