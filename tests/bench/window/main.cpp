#include "core/import/Discovery.h"
#include "core/import/sample/SampleRun.h"
#include "core/io/Decimal.h"
#include "tests/bench/window/Benchmarks.h"
#include "tests/support/TestRegistry.h"
#include "views/common/Task.h"
#include "views/common/Theme.h"

#include <QApplication>

#include <iostream>

int main(int argc, char** argv)
{
    using namespace stepscope;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() != 2 || (arguments[0] != "frames" && arguments[0] != "stalls")) {
        std::cerr << "usage: bench-window frames|stalls PATH|--demo|--slices=N\n";
        return 2;
    }
    test::isolateFromUser();
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "*.warning=false");
    const QApplication application(argc, argv);
    views::applyTheme(views::ThemeChoice::Light);

    const std::string_view input = arguments[1];
    Result<std::vector<Run>> runs;
    if (input.starts_with("--slices="))
        runs = std::vector{bench::denseRun(parseInteger(input.substr(input.find('=') + 1)).value_or(0))};
    else
        runs = input == "--demo" ? std::vector{sampleRun()} : discoverRuns(input);
    if (!runs) {
        std::cerr << runs.error().text() << '\n';
        return 1;
    }
    auto profile = Profile::open(std::move(runs->front()), {.useCache = false});
    int status = 0;
    try {
        if (arguments[0] == "frames")
            bench::measureFrames(profile);
        else
            bench::measureStalls(std::move(profile));
    } catch (const std::runtime_error& error) {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    views::finishWorkers();
    return status;
}
