stepscope_layer(
    USES analysis/shared
    SOURCES
        Cpu.cpp
        HolderNames.cpp
        Holders.cpp
        Lifetimes.cpp
        Memory.cpp
        MemoryReport.cpp
        Pipeline.cpp
        Segments.cpp
        Tensors.cpp
)
