#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "tests/app/cli/RunCommand.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {
namespace {

#ifdef NDEBUG
constexpr int kCrowd = 100'000;
#else
constexpr int kCrowd = 600; // An unoptimized build is too slow for more. It is still past each walk's bound.
#endif

/// Each command that reads a profile, in its costliest form. `PATH` and `OUT` stand for paths.
const std::vector<std::vector<std::string>> kEveryCommand{
    {"info"},
    {"events", "--limit", "5"},
    {"ops", "--by", "scope"},
    {"ops", "--side", "host"},
    {"steps"},
    {"memory"},
    {"cpu"},
    {"pipeline"},
    {"tensors"},
    {"comm"},
    {"gaps"},
    {"path", "--scale", "compute=0.5"},
    {"advise"},
    {"compare", "PATH"},
    {"summarize", "-o", "OUT"},
    {"export", "--separate-overlaps", "-o", "OUT"},
    {"query", "SELECT max(depth), max(self_ns), max(operator_id), max(step) FROM slices"}};

std::vector<std::string> callOf(std::vector<std::string> words, const std::filesystem::path& path)
{
    words.insert(words.begin() + 1, {"PATH", "--json"});
    std::ranges::replace(words, std::string("PATH"), path.string());
    std::ranges::replace(words, std::string("OUT"), path.string() + "." + words[0]);
    return words;
}

/// kCrowd slices that all cover one stretch, each within the last or shifted against it, and launches in that stretch.
std::string crowdedTrace(std::string_view kind, bool isNested)
{
    KinetoTrace trace;
    for (int i = 0; i < kCrowd; ++i) {
        const double duration = isNested ? 4 * kCrowd - 2 * i : 3 * kCrowd;
        if (kind == "steps")
            trace.step(i, i, duration);
        else if (kind == "kernels")
            trace.launched(i % 2 == 0 ? "gemm" : "nccl", i, i + 1, duration);
        else
            trace.slice(kind, fmt::format("level {}", i), 100, 1, i, duration);
    }
    for (int i = 0; i < kCrowd / 10; ++i)
        trace.launched("relu", kCrowd + 4 * i, kCrowd + 4 * i + 2, 1, 9);
    return trace.json();
}

/// Whole microseconds, which a double holds exactly, from one end of time to the other.
std::string traceAtTheEndsOfTime()
{
    constexpr std::int64_t kEndUs = kMaxTimeNs / 1000;
    constexpr auto kEnd = static_cast<double>(kEndUs);
    KinetoTrace trace;
    trace.step(1, -kEnd, kEnd).step(2, 0, kEnd);
    int link = 0;
    for (const auto& [start, duration] :
         {std::pair(-kEnd, kEnd), {-kEnd, 1}, {0, kEnd}, {1, kEnd - 1}, {kEnd - 1, 1}}) {
        ++link;
        trace.op("op", start, duration, link).call("cudaDeviceSynchronize", start, duration, link);
        trace.kernel("gemm", start, duration, link, link).kernel("nccl", start, duration, link, 10 + link);
    }
    return trace.json();
}

} // namespace

class TestLimits : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;

private slots:
    /// A cost that grows with the square of the crowd would keep this from ending.
    void everyCommandAnswers_data()
    {
        QTest::addColumn<QByteArray>("trace");
        QTest::addColumn<int>("slices");
        const auto row = [](const char* name, const std::string& trace, int slices) {
            QTest::newRow(name) << QByteArray::fromStdString(trace) << slices;
        };
        row("nested operators", crowdedTrace("cpu_op", true), kCrowd + kCrowd / 5);
        row("nested annotations", crowdedTrace("user_annotation", true), kCrowd + kCrowd / 5);
        row("overlapping operators", crowdedTrace("cpu_op", false), kCrowd + kCrowd / 5);
        row("overlapping kernels", crowdedTrace("kernels", false), 2 * kCrowd + kCrowd / 5);
        row("overlapping steps", crowdedTrace("steps", false), kCrowd + kCrowd / 5);
        KinetoTrace threads;
        for (int i = 0; i < kCrowd / 2; ++i)
            threads.launched("gemm", 3 * i, 3 * i + 2, 1, i, i);
        row("a track for each slice", threads.json(), kCrowd);
        row("the ends of time", traceAtTheEndsOfTime(), 22);
    }

    void everyCommandAnswers()
    {
        QFETCH(const QByteArray, trace);
        QFETCH(const int, slices);
        const ScratchFolder folder;
        const auto path = folder.write("trace.json", trace.toStdString());
        for (const std::vector<std::string>& command : kEveryCommand) {
            const CommandOutcome outcome = runCommand(callOf(command, path));
            QVERIFY2(outcome.status == 0 && outcome.out.ends_with("}\n"), (command[0] + outcome.error).c_str());
            if (command[0] == "export")
                COMPARE(outcome.json()["slices"].get<int>(), slices);
        }
    }

    void stepsPastTheLimitOfOverlapAreReported()
    {
        KinetoTrace trace;
        for (int i = 0; i < 20; ++i)
            trace.step(i, i, 100);
        const RankPtr rank = trace.step(20, 100, 1).rank();
        COMPARE(rank->steps.size(), 17);
        COMPARE(codesOf(rank->diagnostics), "crowded-steps*4");
    }

    void tooManyOverlappingSlicesAreRefused()
    {
        std::string text = "[";
        for (std::uint32_t i = 0; i <= limits::kLanes; ++i)
            text += fmt::format(R"({{"ph":"X","ts":{},"dur":1e6}},)", i);
        VERIFY_HOLDS(runCommand({"info", m_folder.write("deep.json", text)}).error,
                     "deep.json: More than 200000 slices overlap");
    }

    void runningOutOfMemoryIsAMessage()
    {
#if !defined(NDEBUG) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("A sanitizer cannot start under a limit on memory, and a debug build's crowd is too small to reach one.");
#endif
        const auto path = m_folder.write("large.json", crowdedTrace("kernels", false));
        const auto runWithin = [&](int megabytes, const std::vector<std::string>& words) {
            return runInShell(fmt::format(R"(ulimit -v {}; STEPSCOPE_THREADS=2 "$0" '{}' >/dev/null)", megabytes << 10,
                                          fmt::join(words, "' '")),
                              m_folder.path());
        };
        int least = 16;
        while (least < 1024 && runWithin(least, {"--version"}).status != 0)
            least += 4;
        for (const std::vector<std::string>& command : kEveryCommand) {
            std::vector<std::string> words = callOf(command, path);
            words.emplace_back("--no-cache");
            // The first fails in the load. The others fail later, or not at all.
            for (const int spare : {6, 45, 70}) {
                const CommandOutcome outcome = runWithin(least + spare, words);
                const bool isExplained = outcome.status == 1 && contains(outcome.error, "not enough memory");
                QVERIFY2(isExplained || (spare > 6 && outcome.status == 0), (command[0] + outcome.error).c_str());
            }
        }
    }

    void rowsOfAQueryStreamOut()
    {
        const std::string numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n";
        const ScratchFolder folder;
        COMPARE(runInShell("\"$0\" query --demo --csv '" + numbers + "' | head -n 3", folder.path()).out, "i\n1\n2\n");
        const nlohmann::json answer = runCommand({"query", "--demo", "--json", numbers + " LIMIT 10000"}).json();
        COMPARE(answer["rows"].size(), 10'000);
        COMPARE(answer["rows"][9'999][0].get<int>(), 10'000);
        const CommandOutcome text = runCommand({"query", "--demo", "SELECT id FROM slices"});
        COMPARE(
            std::ranges::count(text.out, '\n') - 1,
            runCommand({"query", "--demo", "--json", "SELECT count(*) FROM slices"}).json()["rows"][0][0].get<int>());
        VERIFY_HOLDS(text.error, "synthetic sample");
    }

    void aCacheFileThatIsCutWhileInUseIsAMessage()
    {
        const ScratchFolder folder;
        folder.write("trace.json", kinetoTrace());
        // The query waits for room in the pipe while the file is cut.
        const CommandOutcome outcome = runInShell(
            "export STEPSCOPE_CACHE_DIR=\"$1/cache\"; \"$0\" info \"$1/trace.json\" >/dev/null\n"
            "\"$0\" query \"$1/trace.json\" --csv 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
            "SELECT start_ns FROM n CROSS JOIN slices LIMIT 1000000' |\n"
            "{ head -c 1; truncate -s 0 \"$1\"/cache/ranks/*.rank; cat; } >/dev/null; exit \"${PIPESTATUS[0]}\"",
            folder.path());
        COMPARE(outcome.status, 1);
        VERIFY_HOLDS(outcome.error, "cache: A file was cut while it was in use.");
    }

    void aFullDiskLeavesEarlierFilesWhole()
    {
        const ScratchFolder folder;
        for (const char* name : {"out.json", "out.json.gz", "rank-0.stepscope"}) {
            const auto earlier = folder.write(name, "earlier");
            const std::string words =
                name[0] == 'o' ? fmt::format(R"(export -o "$1/{}")", name) : R"(summarize -o "$1")";
            const CommandOutcome outcome =
                runInShell(R"(ulimit -f 1; "$0" )" + words + " --demo --rank 0", folder.path());
            COMPARE(outcome.status, 1);
            VERIFY_HOLDS(outcome.error, earlier.string() + ": It cannot be written");
            COMPARE(readFile(earlier).value(), "earlier");
        }
        COMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 3);

        folder.write("p.zip", archiveBytes({{"trace.json", kinetoTrace()}}, "zip"));
        VERIFY_HOLDS(runInShell(R"(ulimit -f 1; "$0" info "$1/p.zip")", folder.path()).error, "It cannot be written");
        COMPARE(runCommand({"info", folder.path() / "p.zip"}).status, 0);
    }

    void allThatIsWrittenIsPrivateWhateverTheUmask()
    {
        const ScratchFolder folder;
        folder.write("p.tar", archiveBytes({{"run/trace.json", kinetoTrace()}}, "tar"));
        const CommandOutcome outcome = runInShell(
            "umask 0; cd \"$1\"; export STEPSCOPE_CACHE_DIR=new/cache; \"$0\" summarize p.tar -o new/summaries >&2 &&"
            "\"$0\" export p.tar -o new/out.json >&2 && find new -printf '%y%m\\n' | sort -u",
            folder.path());
        COMPARE(outcome.out, "d700\nf600\n");
    }

    void anArchiveMayHoldHolesButNotEndlessOnes()
    {
        const ScratchFolder folder;
        folder.write("trace.json", kinetoTrace());
        const CommandOutcome outcome = runInShell(R"(cd "$1"; export STEPSCOPE_CACHE_DIR=cache
            truncate -s 1M holes; echo text >>holes; truncate -s 3M holes; tar --sparse -cf few.tar holes trace.json
            "$0" info few.tar >/dev/null && cmp holes cache/archives/*/holes && echo whole
            truncate -s 2G holes; tar --sparse -cf many.tar holes trace.json; "$0" info many.tar; ls cache/archives | wc -l)",
                                                  folder.path());
        COMPARE(outcome.out, "whole\n1\n");
        VERIFY_HOLDS(outcome.error, "many.tar: The archive expands to more than 500 times its size.");
    }

    void tooManyMembersAreRefusedBeforeTheyAreWritten()
    {
        constexpr std::int64_t kInABatch = 20'000;
        const std::string header = archiveBytes({{"folder/", ""}}, "tar").substr(0, 512);
        std::string batch;
        for (std::int64_t member = 0; member < kInABatch; ++member)
            batch += header;
        batch = gzipBytes(batch);
        const std::string tooLargeToWrite = archiveBytes({{"x", std::string(4096, 'x')}}, "tar").substr(0, 512 + 4096);
        std::string archive = batch + gzipBytes(tooLargeToWrite);
        for (std::int64_t members = kInABatch; members < limits::kArchiveMembers; members += kInABatch)
            archive += batch;
        const ScratchFolder folder;
        folder.write("past.tar.gz", archive);
        VERIFY_HOLDS(runInShell(R"(ulimit -f 1; "$0" info "$1/past.tar.gz")", folder.path()).error,
                     "past.tar.gz: The archive has more than 2000000 members.");
        const auto below = folder.write("below.tar.gz", batch + archiveBytes({{"t.json", kinetoTrace()}}, "tar.gz"));
        COMPARE(runCommand({"info", below}).status, 0);
    }
};

STEPSCOPE_TEST(TestLimits)

} // namespace stepscope::test

#include "TestLimits.moc"
