stepscope_layer(
    SOURCES
        Diagnostics.cpp
        FlatVector.cpp
        Job.cpp
        Message.cpp
        ReadAhead.cpp
        ReadableNames.cpp
        System.cpp
        Text.cpp
        Units.cpp
)
target_link_libraries(stepscope_base PUBLIC tl::expected tsl::robin_map fmt::fmt Threads::Threads PRIVATE utf8cpp)
