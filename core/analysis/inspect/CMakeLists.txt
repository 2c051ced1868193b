stepscope_layer(
    USES args import/vocabulary analysis/communication
    SOURCES
        AreaSummary.cpp
        Events.cpp
        Info.cpp
        Search.cpp
        SliceFacts.cpp
        SliceLinks.cpp
        SliceSet.cpp
)
