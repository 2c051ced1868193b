stepscope_layer(
    USES import/ascend
    SOURCES
        DisplayDialect.cpp
        FrameworkSlices.cpp
        MemoryPlan.cpp
        MindData.cpp
        MindSporeClocks.cpp
        MindSporeFinder.cpp
        MindSporeGpu.cpp
        MindSporeHccl.cpp
        MindSporeImporter.cpp
        MindSporeMemory.cpp
        MindSporeSteps.cpp
        MindSporeTasks.cpp
        MindSporeTotals.cpp
        OperatorCatalog.cpp
        StepPoints.cpp
        TensorDump.cpp
)
target_include_directories(stepscope_import_mindspore SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
