#include "app/cli/CommandLine.h"
#include "app/language/Language.h"

#ifdef STEPSCOPE_WINDOW_MODULE
#include "app/cli/Command.h"

#include <QLibrary>

namespace stepscope {
namespace {

/// The module lies beside the program in a build folder, and among the libraries once installed.
int runWindowModule(const WindowRequest& request, char* programName)
{
    const std::filesystem::path folder = programPath().parent_path();
    std::filesystem::path file = folder / STEPSCOPE_WINDOW_MODULE;
    if (!stampOf(file))
        file = (folder / STEPSCOPE_MODULE_FOLDER / STEPSCOPE_WINDOW_MODULE).lexically_normal();
    QLibrary module(QString::fromStdString(pathText(file)));
    const auto run = reinterpret_cast<decltype(&runWindow)>(module.resolve("stepscopeRunWindow"));
    if (run == nullptr)
        throw cli::CommandError(cli::Unusable, "The window cannot be started. " + module.errorString().toStdString());
    return run(request, programName);
}

} // namespace
} // namespace stepscope
#endif

int main(int argc, char** argv)
{
    using namespace stepscope;
    cli::Host host{
        .installLanguage = [](const std::string& code) { return code.empty() ? useLanguage() : forceLanguage(code); }};
#ifdef STEPSCOPE_WINDOW_MODULE
    host.runWindow = [argv](const WindowRequest& request) { return runWindowModule(request, argv[0]); };
#endif
    const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    return cli::runCommandLine(words, host, cli::standardStreams());
}
