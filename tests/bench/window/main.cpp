#include "core/io/Decimal.h"
#include "core/profile/Discovery.h"
#include "core/sample/SampleRun.h"
#include "tests/bench/window/Benchmarks.h"
#include "tests/support/TestRegistry.h"
#include "views/jobs/Storing.h"
#include "views/jobs/Task.h"
#include "views/widgets/Theme.h"

#include <QApplication>

#include <iostream>

namespace stepscope::bench {
namespace {

/// The number in `--NAME=N`.
std::optional<std::int64_t> countIn(std::string_view input, std::string_view prefix)
{
    if (!input.starts_with(prefix))
        return {};
    const std::optional<std::int64_t> count = parseInteger(input.substr(prefix.size()));
    if (count < 1)
        throw std::runtime_error(std::string(input) + " needs a number above 0.");
    return count;
}

Run runOf(std::string_view input)
{
    if (const auto slices = countIn(input, "--slices="))
        return denseRun(*slices, 16);
    if (const auto tracks = countIn(input, "--tracks="))
        return denseRun(*tracks * 16, *tracks);
    if (input == "--demo")
        return sampleRun();
    Result<std::vector<Run>> runs = discoverRuns(input);
    if (!runs)
        throw std::runtime_error(runs.error().text());
    return std::move(runs->front());
}

void measure(std::string_view kind, std::string_view input)
{
    if (const auto samples = countIn(input, "--samples="); samples && kind == "frames")
        measureChartFrames(*samples);
    else if (kind == "frames")
        measureFrames(Profile::open(runOf(input), {.useCache = false}));
    else if (kind == "stalls")
        measureStalls(Profile::open(runOf(input)));
    else
        measureCancels(runOf(input));
}

} // namespace
} // namespace stepscope::bench

int main(int argc, char** argv)
{
    using namespace stepscope;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() != 2 || (arguments[0] != "frames" && arguments[0] != "stalls" && arguments[0] != "cancels")) {
        std::cerr << "usage: bench-window frames|stalls|cancels PATH|--demo|--slices=N|--tracks=N\n"
                     "       bench-window frames --samples=N\n";
        return 2;
    }
    test::isolateFromUser();
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "*.warning=false");
    const QApplication application(argc, argv);
    views::applyTheme(views::ThemeChoice::Light);

    int status = 0;
    try {
        bench::measure(arguments[0], arguments[1]);
    } catch (const std::runtime_error& error) {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    views::pendingStores().wait();
    views::finishWorkers();
    return status;
}
