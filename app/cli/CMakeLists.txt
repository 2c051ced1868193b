add_library(stepscope_cli STATIC)
stepscope_target(stepscope_cli <fmt/format.h>)
target_compile_definitions(stepscope_cli PRIVATE STEPSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(stepscope_cli PUBLIC stepscope_core PRIVATE CLI11::CLI11)

stepscope_sources(stepscope_cli
    Command.cpp
    CommandLine.cpp
    Commands.cpp
    Diagnosis.cpp
    OperatorCommands.cpp
    Parser.cpp
    Picture.cpp
    ReportCommand.cpp
    ResourceCommands.cpp
    Terminal.cpp
)
