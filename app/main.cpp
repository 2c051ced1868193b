#include "app/cli/CommandLine.h"
#include "app/language/Language.h"

int main(int argc, char** argv)
{
    using namespace stepscope;
    cli::Host host{.installLanguage = [] { useLanguage(); }};
#ifdef STEPSCOPE_HAS_WINDOW
    host.runWindow = [argv](const WindowRequest& request) { return runWindow(request, argv[0]); };
#else
    host.program = "stepscope-cli";
#endif
    const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    return cli::runCommandLine(words, host, cli::standardStreams());
}
