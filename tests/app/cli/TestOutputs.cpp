#include "tests/app/cli/RunCommand.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

/// Where commands may write, and what they say of it.
class TestOutputs : public QObject {
    Q_OBJECT

private slots:
    void noFileOfAProfileIsReplaced_data()
    {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QByteArray>("output");
        const auto row = [](const char* name, const char* input, const char* output) {
            QTest::newRow(name) << QByteArray(input) << QByteArray(output);
        };
        row("an archive of several runs", "runs.zip", "runs.zip");
        row("another run at the path", "runs", "runs/tuesday/t.json");
        row("a file that is not read", "old", "old/device_2/timeline/task_time_2_1_1.json");
        row("a rank that is not opened", "job/a_ascend_pt", "job/b_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json");
        row("a trace beside the one that is opened", "runs/monday/t.json", "runs/tuesday/t.json");
        row("the name that would hide a database", "db", "db/ASCEND_PROFILER_OUTPUT/trace_view.json");
        row("the name that would hide another gzip", "old", "packed/t.json");
        row("the name that would hide a gzip", "packed", "packed/t.json");
    }

    void noFileOfAProfileIsReplaced()
    {
        QFETCH(const QByteArray, input);
        QFETCH(const QByteArray, output);
        const ScratchFolder folder;
        const Files runs{{"monday/t.json", kinetoTrace()}, {"tuesday/t.json", kinetoTrace()}};
        for (const Files& files :
             {inFolder("runs", runs), inFolder("old", msprofTimelineProfile()), inFolder("db", ascendDatabaseProfile()),
              inFolder("job/a_ascend_pt", ascendTextProfile(0)), inFolder("job/b_ascend_pt", ascendTextProfile(1)),
              Files{{"runs.zip", archiveBytes(runs, "zip")}, {"packed/t.json.gz", gzipBytes(kinetoTrace())}}})
            writeFiles(files, folder.path());
        const std::filesystem::path target = folder.path() / output.toStdString();
        const std::string before = readFile(target).value_or("absent");
        const CommandOutcome outcome =
            runCommand({"export", folder.path() / input.toStdString(), "--run", "1", "-o", target});
        COMPARE(outcome.status, 1);
        VERIFY_HOLDS(outcome.error, "Choose another name.");
        COMPARE(readFile(target).value_or("absent"), before);
    }

    void anEarlierOutputInAProfileIsReplaced()
    {
        const Opened profile(msprofTimelineProfile());
        const std::filesystem::path target = profile.folder.path() / "device_2/out.JSON.GZ";
        for (int time = 0; time < 2; ++time) {
            COMPARE(runCommand({"export", profile.folder.path(), "-o", target}).status, 0);
            COMPARE(runCommand({"snapshot", profile.folder.path(), "-o", target.parent_path() / "a.png"}).status, 0);
        }
        QVERIFY(readFile(target).value().starts_with("\x1f\x8b"));
    }

    void aPictureIsSavedOnlyWhereItDoesNoHarm()
    {
        const ScratchFolder folder;
        const auto trace = folder.write("trace", kinetoTrace(3));
        const auto picture = folder.path() / "a.png";
        COMPARE(runCommand({"snapshot", trace, "-o", trace}).status, 1);
        COMPARE(readFile(trace).value(), kinetoTrace(3));
        COMPARE(runCommand({"snapshot", trace, "-o", folder.path() / "a.svg"}).status, 2);
        COMPARE(runCommand({"snapshot", trace, "-o", folder.path() / "absent/a.png"}).status, 1);
        COMPARE(runCommand({"snapshot", folder.write("cut.json", R"([{"ph")"), "-o", picture}).status, 1);
        QVERIFY(!exists(picture));

        const nlohmann::json answer = runCommand({"snapshot", trace, "--steps", "99", "-o", picture, "--json"}).json();
        COMPARE(readFile(answer["file"].get<std::string>()).value(), "timeline of rank 3");
        COMPARE(answer["diagnostics"].back()["code"].get<std::string>(), "no-such-steps");
    }

    void aWrongCallWritesNothing()
    {
        const ScratchFolder folder;
        COMPARE(runCommand({"export", "--demo", "-o", folder.path() / "t.json", "--table", "rows"}).status, 2);
        QVERIFY(is_empty(folder.path()));
        for (const char* name : {"-", ""})
            COMPARE(runCommand({"export", "--demo", "-o", name}).status, 2);
    }

    void summariesOfTwoRunsAreNotMixedInSilence()
    {
        const ScratchFolder folder;
        for (const auto& [run, rank] : {std::pair("old", 0), {"old", 1}, {"new", 0}, {"other node", 2}})
            folder.write(fmt::format("{}/t{}.json", run, rank), KinetoTrace(rank).kernel("gemm", 0, 1).json());
        const auto out = folder.path() / "out";
        for (const char* run : {"old", "other node"})
            COMPARE(runCommand({"summarize", folder.path() / run, "-o", out}).error, "");
        COMPARE(runCommand({"summarize", folder.path() / "old/t1.json", "-o", out}).error, "");
        COMPARE(runCommand({"info", out}).error.find("warning"), std::string::npos);

        const CommandOutcome rerun = runCommand({"summarize", folder.path() / "new", "-o", out, "--steps", "3"});
        VERIFY_HOLDS(rerun.error, "rank-1.stepscope is of a rank that this run lacks");
        VERIFY_HOLDS(rerun.error, "A summary holds all steps");
        VERIFY_HOLDS(runCommand({"info", out}).error, "These summaries are of different runs");
    }

    void twoCyclesOfOneFolderAreDifferentRuns()
    {
        const ScratchFolder folder;
        for (const int number : {0, 1, 2, 3})
            folder.write(fmt::format("in/t.170000000{}.json", number),
                         KinetoTrace(number % 2).kernel("gemm", 0, 1).json());
        const auto out = folder.path() / "out";
        COMPARE(runCommand({"summarize", folder.path() / "in", "--run", "1", "-o", out}).status, 0);
        COMPARE(runCommand({"summarize", folder.path() / "in", "--run", "2", "--rank", "1", "-o", out}).status, 0);
        VERIFY_HOLDS(runCommand({"info", out}).error, "These summaries are of different runs");
    }

    void archivesObeyTheCapWithoutTheCache()
    {
        const ScratchFolder folder;
        for (const char* name : {"a.tar", "b.tar"})
            folder.write(name, archiveBytes({{"trace.json", kinetoTrace()}}, "tar"));
        const CommandOutcome outcome = runInShell(R"(cd "$1"; export STEPSCOPE_CACHE_DIR=cache STEPSCOPE_CACHE_MAX_MB=0
            "$0" info a.tar --no-cache >&2; touch -d yesterday cache/archives/*
            "$0" info b.tar --no-cache >&2 && ls cache/archives | wc -l)",
                                                  folder.path());
        COMPARE(outcome.out, "1\n");
    }
};

STEPSCOPE_TEST(TestOutputs)

} // namespace stepscope::test

#include "TestOutputs.moc"
