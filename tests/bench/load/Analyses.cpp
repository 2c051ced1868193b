#include "core/analysis/advice/Advice.h"
#include "core/analysis/advice/Compare.h"
#include "core/analysis/causes/PathReport.h"
#include "core/analysis/communication/Communication.h"
#include "core/analysis/efficiency/Efficiency.h"
#include "core/analysis/inspect/Events.h"
#include "core/analysis/inspect/Search.h"
#include "core/analysis/operators/Kernels.h"
#include "core/analysis/operators/OperatorTree.h"
#include "core/analysis/ranks/RankComparison.h"
#include "core/analysis/resources/Cpu.h"
#include "core/analysis/resources/MemoryReport.h"
#include "core/analysis/steps/Steps.h"
#include "core/base/System.h"
#include "core/export/ChromeExport.h"
#include "core/query/Query.h"
#include "core/summary/Summarize.h"
#include "tests/bench/ProcessStatus.h"
#include "tests/bench/load/Benchmarks.h"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <sys/resource.h>

namespace stepscope::bench {
namespace {

struct Subject {
    Run run;
    RankPtr rank; ///< Null where the work is to load it.
    double seconds = HUGE_VAL;
    double userSeconds = HUGE_VAL;
    double megabytes = 0;

    [[nodiscard]] RankSet ranks() const { return RankSet({rank}); }
};
using Work = std::function<void(const Subject&)>;

/// The most that `work` adds to the process, and the rank that it works on.
double peakMegabytes(const Subject& subject, const Work& work)
{
    returnFreedMemory();
    std::ofstream("/proc/self/clear_refs") << "5";
    const double before = statusMegabytes("VmRSS:");
    work(subject);
    return statusMegabytes("VmHWM:") - before +
           (subject.rank ? static_cast<double>(subject.rank->memoryBytes()) / 1e6 : 0);
}

/// Processor time outside the kernel. It leaves out fresh pages, whose price in a virtual machine grows with their
/// number.
double userSecondsSoFar()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec) + static_cast<double>(usage.ru_utime.tv_usec) / 1e6;
}

/// Without this, a small rank would still be in it from the run before.
void emptyProcessorCache()
{
    static std::vector<char> filler(std::size_t{96} << 20);
    constexpr std::size_t kLineBytes = 64;
    for (std::size_t at = 0; at < filler.size(); at += kLineBytes)
        ++filler[at];
}

/// The sizes take turns, and the smaller runs ten times a turn, so that both meet the same disturbances.
void measure(std::string_view what, std::vector<Subject> subjects, const Work& work)
{
    double spent = secondsOf([&] {
        for (Subject& subject : subjects)
            subject.megabytes = peakMegabytes(subject, work);
    });
    for (int turn = 0; turn < 2 || (spent < 4 && turn < 10); ++turn) {
        for (Subject& subject : subjects) {
            const int runs = &subject == &subjects.back() ? 1 : 10;
            double seconds = 0;
            double userSeconds = 0;
            for (int run = 0; run < runs; ++run) {
                emptyProcessorCache();
                const double userBefore = userSecondsSoFar();
                seconds += secondsOf([&] { work(subject); });
                userSeconds += userSecondsSoFar() - userBefore;
            }
            spent += seconds;
            subject.seconds = std::min(subject.seconds, seconds / runs);
            subject.userSeconds = std::min(subject.userSeconds, userSeconds / runs);
        }
    }
    fmt::print("{:<22}", what);
    for (const Subject& subject : subjects)
        fmt::print("{:>9.4f} s{:>6.0f} MB", subject.seconds, subject.megabytes);
    if (subjects.size() == 2)
        fmt::print("{:>7.1f} times the time,{:>5.1f} the user time,{:>5.1f} the memory",
                   subjects[1].seconds / subjects[0].seconds, subjects[1].userSeconds / subjects[0].userSeconds,
                   subjects[1].megabytes / subjects[0].megabytes);
    fmt::print("\n");
    std::fflush(stdout);
}

RankPtr loaded(const Run& run)
{
    return required(Profile::open(run, {false})->load(run.ranks[0].number, {}));
}

} // namespace

void measureImport(std::span<const Run> runs)
{
    std::vector<Subject> subjects;
    for (const Run& run : runs)
        subjects.push_back({run});
    measure("load " + runs[0].ranks[0].format, subjects, [](const Subject& subject) { loaded(subject.run); });
}

void measureAnalyses(std::span<const Run> runs, const std::filesystem::path& scratch)
{
    measureImport(runs);
    std::vector<Subject> subjects;
    for (const Run& run : runs)
        subjects.push_back({run, loaded(run)});
    const auto each = [&](std::string_view what, const Work& work) { measure(what, subjects, work); };
    each("search by name", [](const Subject& s) { return searchSlices({s.rank}, partMatcher("conv"), false); });
    each("ops by shape", [](const Subject& s) { return operatorStats(s.ranks(), {}, GroupBy::Shape, {}, {}); });
    each("ops by operator", [](const Subject& s) { return operatorStats(s.ranks(), {}, GroupBy::Operator, {}, {}); });
    each("kernels", [](const Subject& s) { return kernelsTable(s.ranks(), {}, {}, {}); });
    each("efficiency", [](const Subject& s) { return efficiencyOf(s.ranks(), {}, {}, {}); });
    each("ops of the host",
         [](const Subject& s) { return operatorStats(s.ranks(), {}, GroupBy::Name, {Side::Host}, {}); });
    each("operator tree", [](const Subject& s) { return operatorTree(s.ranks(), {}, TreeBy::HostStack, {}, {}); });
    each("steps", [](const Subject& s) { return stepStats(s.ranks(), {}, {}); });
    each("comm", [](const Subject& s) { return communicationStats(s.ranks(), {}, {}); });
    each("ranks", [](const Subject& s) { return compareRanks(s.ranks(), {}, {}); });
    each("events", [](const Subject& s) { return eventsReport(s.ranks(), {}, {}, {}); });
    each("memory", [](const Subject& s) { return memoryReport(s.ranks(), {}, {}, {}); });
    each("cpu", [](const Subject& s) { return cpuReport(s.ranks(), {}, {}); });
    each("gaps", [](const Subject& s) { return gapStats(s.ranks(), {}, false, {}); });
    each("path", [](const Subject& s) { return pathReport(criticalPaths(s.ranks(), {}, {}, {})); });
    each("advise", [](const Subject& s) { return advise(s.ranks(), {}, {}); });
    each("compare", [](const Subject& s) { return compare({s.ranks()}, {s.ranks()}, GroupBy::Type, {}, {}); });
    each("query", [](const Subject& s) {
        required(runQuery(s.ranks(), {}, "SELECT sum(duration_ns) FROM slices WHERE role = 'kernel'", {}));
    });
    each("summarize", [&](const Subject& s) {
        required(summarize(s.run, s.ranks(), scratch / "summaries", {}, {}));
        std::filesystem::remove_all(scratch / "summaries");
    });
    each("export", [&](const Subject& s) {
        required(exportChromeTrace(s.ranks(), scratch / "export.json", {}, {}));
        std::filesystem::remove(scratch / "export.json");
    });
}

} // namespace stepscope::bench
