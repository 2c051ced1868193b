#include "core/analysis/Communication.h"
#include "core/analysis/Compare.h"
#include "core/analysis/CriticalPath.h"
#include "core/analysis/OperatorTree.h"
#include "core/analysis/Search.h"
#include "core/analysis/Steps.h"
#include "core/analysis/advice/Advice.h"
#include "core/export/ChromeExport.h"
#include "core/query/Query.h"
#include "core/summary/Summarize.h"
#include "tests/bench/load/Benchmarks.h"

#include <fmt/format.h>

#include <fstream>

namespace stepscope::bench {
namespace {

/// The most memory since the last call, as Linux counts it.
double takePeakMegabytes()
{
    double kilobytes = 0;
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (word == "VmHWM:")
            status >> kilobytes;
    }
    std::ofstream("/proc/self/clear_refs") << "5";
    return kilobytes * 1024 / 1e6;
}

} // namespace

void measureAnalyses(const Run& run, const std::filesystem::path& scratch)
{
    const auto measure = [](std::string_view what, auto work) {
        const double seconds = secondsOf([&] { [[maybe_unused]] const auto result = work(); });
        fmt::print("{:<22}{:>9.3f} s{:>9.0f} MB at the peak\n", what, seconds, takePeakMegabytes());
        std::fflush(stdout);
    };
    RankPtr rank;
    measure("load", [&] { return rank = required(Profile::open(run, {false})->load(run.ranks[0].number, {})); });
    fmt::print("{} slices\n", rank->sliceCount());
    const RankSet ranks({rank});
    measure("search by name", [&] { return searchSlices({rank}, partMatcher("conv"), false); });
    measure("export", [&] { return required(exportChromeTrace(ranks, scratch / "export.json", {}, {})); });
    std::filesystem::remove(scratch / "export.json");
    measure("ops", [&] { return operatorStats(ranks, {}, GroupBy::Shape, {}, {}); });
    measure("ops of the host", [&] { return operatorStats(ranks, {}, GroupBy::Name, {Side::Host}, {}); });
    measure("operator tree", [&] { return operatorTree(ranks, {}, TreeBy::HostStack, {}, {}); });
    measure("steps", [&] { return stepStats(ranks, {}, {}); });
    measure("comm", [&] { return communicationStats(ranks, {}, {}); });
    measure("gaps", [&] { return gapStats(ranks, {}, false, {}); });
    measure("advise", [&] { return advise(ranks, {}, {}); });
    measure("compare", [&] { return compare({ranks}, {ranks}, GroupBy::Type, {}, {}); });
    measure("query", [&] {
        return required(runQuery(ranks, {}, "SELECT sum(duration_ns) FROM slices WHERE role = 'kernel'", {}));
    });
    measure("summarize", [&] { return required(summarize(run, ranks, scratch / "summaries", {}, {})); });
    measure("path", [&] { return criticalPaths(ranks, {}, {}, {}); });
}

} // namespace stepscope::bench
