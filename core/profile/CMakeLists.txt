stepscope_layer(
    USES import/mindspore import/nsight import/rocprof import/snapshot import/xplane store summary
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
