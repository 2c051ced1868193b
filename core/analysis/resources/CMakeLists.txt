stepscope_layer(
    USES analysis/shared
    SOURCES
        Cpu.cpp
        Lifetimes.cpp
        Memory.cpp
        MemoryReport.cpp
        Pipeline.cpp
        Tensors.cpp
)
