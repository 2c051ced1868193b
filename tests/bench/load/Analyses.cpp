#include "core/analysis/Communication.h"
#include "core/analysis/Compare.h"
#include "core/analysis/Cpu.h"
#include "core/analysis/Events.h"
#include "core/analysis/MemoryReport.h"
#include "core/analysis/OperatorTree.h"
#include "core/analysis/PathReport.h"
#include "core/analysis/Pipeline.h"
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

template <typename Work>
void measure(std::string_view what, Work work)
{
    const auto once = [&] { [[maybe_unused]] const auto result = work(); };
    double seconds = secondsOf(once);
    // Short work is repeated more often, as one disturbance means more to it.
    for (double spent = seconds, runs = 1; spent < 1 || (runs < 3 && spent < 10); ++runs) {
        const double again = secondsOf(once);
        seconds = std::min(seconds, again);
        spent += again;
    }
    fmt::print("{:<22}{:>9.4f} s{:>9.0f} MB at the peak\n", what, seconds, takePeakMegabytes());
    std::fflush(stdout);
}

} // namespace

RankPtr measureImport(const Run& run)
{
    RankPtr rank;
    measure("load", [&] {
        rank = nullptr;
        return rank = required(Profile::open(run, {false})->load(run.ranks[0].number, {}));
    });
    return rank;
}

void measureAnalyses(const Run& run, const std::filesystem::path& scratch)
{
    const RankPtr rank = measureImport(run);
    const RankSet ranks({rank});
    measure("search by name", [&] { return searchSlices({rank}, partMatcher("conv"), false); });
    measure("export", [&] { return required(exportChromeTrace(ranks, scratch / "export.json", {}, {})); });
    std::filesystem::remove(scratch / "export.json");
    measure("ops", [&] { return operatorStats(ranks, {}, GroupBy::Shape, {}, {}); });
    measure("ops of the host", [&] { return operatorStats(ranks, {}, GroupBy::Name, {Side::Host}, {}); });
    measure("operator tree", [&] { return operatorTree(ranks, {}, TreeBy::HostStack, {}, {}); });
    measure("steps", [&] { return stepStats(ranks, {}, {}); });
    measure("comm", [&] { return communicationStats(ranks, {}, {}); });
    measure("events", [&] { return eventsReport(ranks, {}, {}, {}); });
    measure("memory", [&] { return memoryReport(ranks, {}, {}, {}); });
    measure("cpu", [&] { return cpuReport(ranks, {}, {}); });
    measure("pipeline", [&] { return pipelineReport(ranks, {}, {}); });
    measure("gaps", [&] { return gapStats(ranks, {}, false, {}); });
    measure("advise", [&] { return advise(ranks, {}, {}); });
    measure("compare", [&] { return compare({ranks}, {ranks}, GroupBy::Type, {}, {}); });
    measure("query", [&] {
        return required(runQuery(ranks, {}, "SELECT sum(duration_ns) FROM slices WHERE role = 'kernel'", {}));
    });
    measure("summarize", [&] { return required(summarize(run, ranks, scratch / "summaries", {}, {})); });
    measure("path", [&] { return pathReport(criticalPaths(ranks, {}, {}, {})); });
}

} // namespace stepscope::bench
