#include "core/export/ChromeExport.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

#include <sys/stat.h>

#include <random>
#include <set>

namespace stepscope::test {
namespace {

/// `name: ranks` for each run, or the error.
std::string runsAt(const std::filesystem::path& path)
{
    const auto runs = discoverRuns(path);
    if (!runs)
        return runs.error().text();
    std::vector<std::string> parts;
    for (const Run& run : *runs) {
        parts.push_back(runs->size() > 1 ? run.name + ":" : run.ranks[0].format + ":");
        for (const RankSource& rank : run.ranks)
            parts.back() += fmt::format(" {}", rank.number);
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::string runsAmong(const Files& files, const std::string& inside = {})
{
    const ScratchFolder folder;
    writeFiles(files, folder.path());
    return runsAt(folder.path() / inside);
}

Files joinedFiles(std::initializer_list<Files> parts)
{
    Files all;
    for (const Files& part : parts)
        all.insert(part.begin(), part.end());
    return all;
}

constexpr const char* kUnrankedTrace = R"([{"ph":"X","name":"a","pid":1,"tid":1,"ts":1,"dur":1}])";

} // namespace

class TestDiscovery : public QObject {
    Q_OBJECT

private slots:
    void folderAboveInsideOrOneFile()
    {
        const Files files = joinedFiles({inFolder("运行 1/a_ascend_pt", ascendTextProfile(0)),
                                         inFolder("运行 1/b_ascend_pt", ascendTextProfile(1))});
        COMPARE(runsAmong(files), "ascend: 0 1");
        for (const char* inside :
             {"", "/ASCEND_PROFILER_OUTPUT/", "/ASCEND_PROFILER_OUTPUT/kernel_details.csv", "/profiler_info_1.json"})
            COMPARE(runsAmong(files, std::string("运行 1/b_ascend_pt") + inside), "ascend: 1");
        COMPARE(runsAmong(msprofTimelineProfile(), "device_2/timeline/task_time_2_1_1.json"), "msprof: 10");
        COMPARE(runsAmong(tensorDump(), "rank_0/Net/0/1"), "mindspore-dump: 0");

        const Files two = joinedFiles({mindSporeAscendProfile(), mindSporeGpuProfile()});
        COMPARE(runsAmong(two), "mindspore: 0 1");
        COMPARE(runsAmong(two, "start_time_1.txt"), "mindspore: 1");
        COMPARE(runsAmong(two, "PROF_000001_20240101000000000_A/device_0/data"), "mindspore: 0");
    }

    void oneFileBringsItsSiblings()
    {
        const ScratchFolder folder;
        writeFiles(ascendTextProfile(), folder.path());
        QCOMPARE(discoverRuns(folder.path() / "ASCEND_PROFILER_OUTPUT/trace_view.json").value()[0].ranks[0].files,
                 discoverRuns(folder.path()).value()[0].ranks[0].files);
    }

    void runsAreNeverMixed()
    {
        const std::string first = kinetoTrace(0);
        const std::string second = kinetoTrace(1);
        COMPARE(runsAmong({{"old/a.json", first}, {"old/b.json", second}, {"new/a.json", first}}),
                "new/a.json: 0; old: 0 1");
        COMPARE(runsAmong({{"before/t.json", first}, {"after/t.json", second}}), "after/t.json: 1; before/t.json: 0");
        COMPARE(runsAmong({{"a.json", kUnrankedTrace}, {"b.json", kUnrankedTrace}}), "a.json: 0; b.json: 0");

        const ScratchFolder folder;
        writeFiles({{"h_9.1700000100.json", first},
                    {"h_7.1700000900.json", first},
                    {"h_8.1700000101.json", second},
                    {"h_6.1700000901.json", second}},
                   folder.path());
        const std::vector<Run> runs = discoverRuns(folder.path()).value();
        COMPARE(runs.size(), 2);
        COMPARE(runs[0].ranks.at(0).files[0].filename().string(), "h_9.1700000100.json");
        COMPARE(runs[0].ranks.at(1).files[0].filename().string(), "h_8.1700000101.json");
    }

    void partsOfOneRunAreJoined()
    {
        COMPARE(runsAmong({{"node0/t.json", kinetoTrace(0)}, {"node1/t.json", kinetoTrace(8)}}), "kineto: 0 8");
        COMPARE(runsAmong({{"rank2.json", kUnrankedTrace}, {"rank3.json", kUnrankedTrace}}), "chrome: 2 3");
        COMPARE(runsAmong({{"rank_2/t.json", kUnrankedTrace}, {"rank_3/t.json", kUnrankedTrace}}), "chrome: 2 3");
        COMPARE(runsAmong({{"rank2.json", kUnrankedTrace}}), "chrome: 0");
        const Opened both(
            joinedFiles({inFolder("profiler", mindSporeAscendProfile()), inFolder("dump", tensorDump())}));
        QVERIFY(!both.rank->tracks.empty() && !both.rank->resources.tensors.empty());
    }

    void aThousandRanksAreOneRun()
    {
        const ScratchFolder folder;
        for (int rank = 0; rank < 1000; ++rank)
            folder.write(fmt::format("t{}.json", rank), kinetoTrace(rank));
        COMPARE(discoverRuns(folder.path()).value().at(0).ranks.size(), 1000);
    }

    void strayFilesAreExplainedOnlyWhenNamed()
    {
        const ScratchFolder folder;
        writeFiles({{"trace.json", kinetoTrace()},
                    {"config.json", R"({"lr": 0.1})"},
                    {"notes.txt", "hello"},
                    {"other.db", databaseBytes("CREATE TABLE t(x);")}},
                   folder.path());
        COMPARE(runsAt(folder.path()), "kineto: 0");
        QVERIFY(discoverRuns(folder.path()).value()[0].diagnostics.empty());
        VERIFY_HOLDS(runsAt(folder.path() / "config.json"), "config.json: ");
        VERIFY_HOLDS(runsAt(folder.path() / "other.db"), "STRING_IDS");
    }

    void anExportDoesNotHideItsProfile()
    {
        const Opened profile(mindSporeAscendProfile());
        QVERIFY(discoverRuns(profile.folder.path()).value().at(0).diagnostics.empty());
        QVERIFY(exportChromeTrace(RankSet({profile.rank}), profile.folder.path() / "out.json", {}, {}).has_value());
        COMPARE(runsAt(profile.folder.path()), "mindspore: 0");
        COMPARE(runsAt(profile.folder.path() / "out.json"), "stepscope: 0");
    }

    void nothingToOpenSaysWhy()
    {
        VERIFY_HOLDS(runsAmong({}, "missing"), "missing: There is no such file");
        VERIFY_HOLDS(runsAmong({}), "It is empty. Stepscope looks for");
        VERIFY_HOLDS(runsAmong({{"notes.txt", "hello"}}), "No profile was found in it.");
        VERIFY_HOLDS(runsAmong({{"PROF_1/device_0/data/hwts.data.0.slice_0", "x"}}), "msprof --export=on --output=");
        VERIFY_HOLDS(
            runsAmong({{"w_ascend_pt/FRAMEWORK/torch.op_range", "x"}, {"w_ascend_pt/profiler_info.json", "{}"}}),
            "import analyse");
        VERIFY_HOLDS(runsAmong({{"JOBAB/data/hwts.data.0.slice_0", "x"}}), "msprof.py export timeline -dir /");
        VERIFY_HOLDS(runsAmong({{"r.nsys-rep", "x"}}), "nsys export --type sqlite");
        VERIFY_HOLDS(runsAmong({{"host.xplane.pb", "x"}}, "host.xplane.pb"), "damaged at byte 0");
        VERIFY_HOLDS(runsAmong({{"t.pftrace", "\n"}}, "t.pftrace"), "traceconv json");
    }

    void loopsAndSpecialFilesAreSkipped()
    {
        const ScratchFolder folder;
        folder.write("run/trace.json", kinetoTrace());
        std::filesystem::create_directory_symlink("..", folder.path() / "run/up");
        std::filesystem::create_directory_symlink("run", folder.path() / "the-latest");
        std::filesystem::create_symlink("self.json", folder.path() / "run/self.json");
        QVERIFY(mkfifo((folder.path() / "run/pipe.json").c_str(), 0600) == 0);
        const std::vector<Run> runs = discoverRuns(folder.path()).value();
        COMPARE(runs.size(), 1);
        std::set<std::string> codes;
        for (const Diagnostic& diagnostic : runs[0].diagnostics)
            codes.insert(diagnostic.code);
        COMPARE(fmt::format("{}", fmt::join(codes, " ")), "link-loop special-file unreadable-entry");
        VERIFY_HOLDS(runsAt(folder.path() / "run/pipe.json"), "not a regular file");
    }

    void archivesOpenLikeTheirFolder()
    {
        for (const std::string format : {"zip", "tar", "tar.gz"})
            COMPARE(runsAmong({{"p." + format, archiveBytes(inFolder("top", ascendTextProfile(5)), format)}},
                              "p." + format),
                    "ascend: 5");
        VERIFY_HOLDS(runsAmong({{"p.zip", archiveBytes({{"a.txt", "x"}}, "zip")}}, "p.zip"),
                     "p.zip: No profile was found");
    }

    void aFileBesideItsGzipCountsOnce()
    {
        Files files = mindSporeAscendProfile();
        files["output_timeline_data_0.txt.gz"] = gzipBytes(files.at("output_timeline_data_0.txt"));
        const Opened profile(files);
        COMPARE(profile.all("MatMul-op2").size(), 1);
        COMPARE(discoverRuns(profile.folder.path()).value()[0].diagnostics.at(0).code, "packed-twin");

        const Files traces{{"t.json", kinetoTrace(0)}, {"t.json.gz", gzipBytes(kinetoTrace(3))}};
        COMPARE(runsAmong(traces), "kineto: 0");
        COMPARE(runsAmong(traces, "t.json.gz"), "kineto: 3");
    }

    void aRankThatLostItsNumberKeepsItsPlace()
    {
        const Files second = without(ascendTextProfile(1), "profiler_info");
        COMPARE(runsAmong(joinedFiles(
                    {inFolder("rank0_ascend_pt", ascendTextProfile(0)), inFolder("rank1_ascend_pt", second)})),
                "ascend: 0 1");
        const std::string ranked =
            fmt::format(R"({{"distributedInfo":{{"rank":0}},"traceEvents":{}}})", kUnrankedTrace);
        COMPARE(runsAmong({{"a_rank0.json", ranked}, {"b_device1.json", kUnrankedTrace}}),
                "a_rank0.json: 0; b_device1.json: 0");
    }

    void aRankThatCannotBeOpenedIsReported()
    {
        const auto reportOf = [](const Files& files) {
            const ScratchFolder folder;
            writeFiles(files, folder.path());
            std::string text;
            const std::vector<Run> runs = discoverRuns(folder.path()).value();
            for (const Diagnostic& one : runs.at(0).diagnostics)
                text += fmt::format("{} {};", severityKey(one.severity),
                                    std::filesystem::path(one.file).filename().string());
            return text;
        };
        for (const std::string& left : {std::string(), std::string(500, '\0'), gzipBytes(kinetoTrace(1)).substr(0, 20)})
            COMPARE(reportOf({{"w0.json.gz", gzipBytes(kinetoTrace(0))}, {"w1.json.gz", left}, {"stray.json", ""}}),
                    "error w1.json.gz;");
        Files files = inFolder("a_ascend_pt", ascendTextProfile(0));
        files["b_ascend_pt/PROF_1/device_1/data/hwts.data.0.slice_0"] = "x";
        COMPARE(reportOf(files), "warning b_ascend_pt;");
    }

    void conversionsCanBePasted()
    {
        VERIFY_HOLDS(runsAmong({{"it's $(mine).nsys-rep", "x"}}), R"(/it'\''s $(mine).nsys-rep')");
        const Files raw{{"PROF_1/host/data/api.slice_0", "x"}, {"PROF_1/device_0/info.json.0", "{}"}};
        VERIFY_HOLDS(runsAmong(raw, "PROF_1/host/data"), "msprof --export=on --output=/");
        VERIFY_HOLDS(runsAmong({{"p.zip", archiveBytes(raw, "zip")}}, "p.zip"), "--output=./PROF_1");
        VERIFY_HOLDS(runsAmong({{"p.tar.bz2", "x"}}, "p.tar.bz2"), "Unpack it first.");
    }

    void aMemberIsNamedByItsArchive()
    {
        const ScratchFolder folder;
        const Files files{{"in/rank0.json", R"([{"ph":"X","ts":1,"dur":-1}])"},
                          {"in/rank1.json", R"({"traceEvents":[{"ph":"X","ts")"},
                          {"in/rank2.json", ""}};
        const auto archive = folder.write("p.zip", archiveBytes(files, "zip"));
        const auto profile = Profile::open(discoverRuns(archive).value().at(0), {.useCache = false});
        QVERIFY(profile->load(0, {}).has_value());
        std::ignore = profile->load(1, {});
        std::set<std::string> named;
        for (const Diagnostic& diagnostic : profile->diagnostics())
            named.insert(diagnostic.file);
        COMPARE(fmt::format("{}", fmt::join(named, " ")),
                fmt::format("{0}/in/rank0.json {0}/in/rank1.json {0}/in/rank2.json", pathText(archive)));
        VERIFY_HOLDS(runsAmong({{"p.zip", archiveBytes({{"t.trace.json", ""}}, "zip")}}, "p.zip"), " ./t.trace.json: ");
    }

    void whatLiesTooDeepOrIsCutOffIsNamed()
    {
        VERIFY_HOLDS(runsAmong({{"1/2/3/4/5/6/7/8/9/10/11/12/13/t.json", kinetoTrace()}}), "more than 12 levels down");
        const std::string tar = archiveBytes({{"a.txt", std::string(9000, 'a')}, {"t.json", kinetoTrace()}}, "tar");
        VERIFY_HOLDS(runsAmong({{"p.tar", tar.substr(0, 5000)}}, "p.tar"), "p.tar: The archive is damaged");
    }

    void mindSporesHostTimelineIsNoRun()
    {
        Files files = mindSporeGpuProfile();
        files["host_info/timeline_1.json"] = kUnrankedTrace;
        COMPARE(runsAmong(files), "mindspore: 1");
    }

    void aRankNamedTooLateInAGzipIsReported()
    {
        std::mt19937 random(1);
        std::string noise(2'000'000, ' '); // Too large to be inflated for its end.
        std::ranges::generate(noise, [&] { return static_cast<char>('a' + random() % 26); });
        const std::string text =
            fmt::format(R"({{"traceEvents":{},"noise":"{}","distributedInfo":{{"rank":4}}}})", kUnrankedTrace, noise);
        VERIFY_HOLDS(Opened(Files{{"t.json.gz", gzipBytes(text)}}).problems(), "It names rank 4 only after its events");
    }
};

STEPSCOPE_TEST(TestDiscovery)

} // namespace stepscope::test

#include "TestDiscovery.moc"
