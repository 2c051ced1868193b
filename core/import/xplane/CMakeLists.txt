stepscope_layer(
    USES import/support
    SOURCES
        LaunchLines.cpp
        SpaceReader.cpp
        XPlaneDevice.cpp
        XPlaneFinder.cpp
        XPlaneHost.cpp
        XPlaneImporter.cpp
        XPlaneSlices.cpp
        XSpace.cpp
)
target_include_directories(stepscope_import_xplane SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
