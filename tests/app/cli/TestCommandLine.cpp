#include "app/cli/Command.h"
#include "core/base/Text.h"
#include "tests/app/cli/RunCommand.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Profiles.h"

namespace stepscope::test {

class TestCommandLine : public QObject {
    Q_OBJECT

    CommandOutcome shell(const char* script) const { return runInShell(script, m_folder.path()); }

    std::string pathOf(std::string_view name) const { return (m_folder.path() / name).string(); }

    ScratchFolder m_folder;

private slots:
    void aNamedEncodingHoldsForNamesArgumentsAndTheCache()
    {
        const ScratchFolder folder;
        const std::string trace =
            folder
                .write("t.json",
                       "[{\"ph\":\"X\",\"ts\":1,\"dur\":1,\"name\":\"\xb0\xa1\",\"args\":{\"k\":\"\xb0\xa1\"}}]")
                .string();
        for (const auto& [encoding, name] : {std::pair("GBK", "啊"), {"latin1", "°¡"}, {"utf8", "\uFFFD\uFFFD"}}) {
            const nlohmann::json event =
                runCommand({"events", trace, "--json", "--encoding", encoding}).json()["rows"][0];
            COMPARE(event["name"].get<std::string>(), name);
            COMPARE(event["args"]["k"].get<std::string>(), name);
        }
    }

    void aNamedEncodingHoldsForTables()
    {
        const ScratchFolder folder;
        const std::string table = folder
                                      .write("kernel_details.csv", "Name,Start Time(us),Duration(us)\nGr\xf6\xdf"
                                                                   "e,1,2\n")
                                      .string();
        const auto rows = runCommand({"ops", table, "--json", "--encoding", "windows-1252"}).json()["rows"];
        COMPARE(rows[0]["name"].get<std::string>(), "Größe");
    }

    void anUnknownEncodingIsAWrongCall()
    {
        for (const CommandOutcome& outcome :
             {runCommand({"info", "--demo", "--encoding", "klingon"}), runCommand({"--encoding", "klingon"})}) {
            COMPARE(outcome.status, 2);
            QVERIFY(outcome.error.find("--encoding takes the name of an encoding") != std::string::npos);
        }
    }

    void initTestCase()
    {
        for (int rank = 0; rank < 5; ++rank) {
            m_folder.write("训练 run/rank" + std::to_string(rank) + ".json",
                           KinetoTrace(rank)
                               .step(1, 0, 100)
                               .step(2, 100, 150)
                               .op("\x1b[31mred", 1, 9, 1, R"("k": [1])")
                               .launched("gemm", 2, 20, 5 + rank)
                               .json());
        }
    }

    void helpAndAnEmptyAnswerSayHowToGoOn()
    {
        QVERIFY(contains(runCommand({"--help"}).out, "query PATH SQL "));
        QVERIFY(contains(runCommand({"ops", pathOf("训练 run"), "--type", "absent"}).error, "add --side host"));
        COMPARE(runCommand({"ops", pathOf("训练 run"), "--type", "absent", "--side", "host"}).error, "");
    }

    void optionsNarrowTheAnswer()
    {
        const nlohmann::json events =
            runCommand({"events", pathOf("训练 run"), "--name", "red", "--limit", "2", "--json"}).json();
        COMPARE(events["count"].get<int>(), 5);
        COMPARE(events["rows"].size(), 2);
        COMPARE(events["rows"][1]["args"].dump(), R"({"k":[1]})");
        COMPARE(runCommand({"ops", pathOf("训练 run"), "--rank", "3", "--steps", "1", "--json"})
                    .json()["total_ns"]
                    .get<int>(),
                8000);
        QVERIFY(
            runCommand({"steps", pathOf("训练 run"), "--csv", "--table", "whole"}).out.starts_with("rank,span_ns,"));
        QVERIFY(runCommand({"gaps", pathOf("训练 run"), "--each", "--csv"}).out.starts_with("rank,step,start_ns,"));
        QVERIFY(contains(runCommand({"steps", pathOf("训练 run"), "--steps", "8-9"}).error, "no step from 8 to 9"));
        const nlohmann::json rows =
            runCommand({"query", pathOf("训练 run"), "SELECT count(*) AS n, NULL FROM ranks", "--json"}).json();
        COMPARE(rows["columns"].dump() + rows["rows"].dump(), R"(["n","NULL"][[5,null]])");
    }

    void namesReachTheTerminalAsText()
    {
        const CommandOutcome outcome = runCommand({"ops", pathOf("训练 run"), "--side", "host"});
        QVERIFY(contains(outcome.out, "\\u001b[31mred") && !contains(outcome.out, "\x1b"));
    }

    void unusableInputGivesStatus1AndNamesThePath()
    {
        std::filesystem::create_directory(pathOf("empty"));
        m_folder.write("words.txt", "no profile");
        m_folder.write("cut.json", R"({"traceEvents":[{"ph")");
        for (const char* name : {"missing", "empty", "words.txt", "cut.json"}) {
            const CommandOutcome outcome = runCommand({"info", pathOf(name)});
            COMPARE(outcome.status, 1);
            QVERIFY2(contains(outcome.error, pathOf(name)) && outcome.out.empty(), outcome.error.c_str());
        }
        QVERIFY(
            contains(runCommand({"info", pathOf("训练 run"), "--rank", "9"}).error, "Its ranks are: 0, 1, 2, 3, 4."));
        COMPARE(runCommand({"export", pathOf("训练 run"), "-o", pathOf("训练 run/rank2.json")}).status, 1);
    }

    void aWrongCallGivesStatus2()
    {
        const std::vector<std::vector<std::string>> calls{{"frobnicate"},
                                                          {"info"},
                                                          {"info", "--demo", "--wrong"},
                                                          {"info", "--demo", "extra"},
                                                          {"ops", "--demo", "--by", "colour"},
                                                          {"steps", "--demo", "--steps", "5-2"},
                                                          {"events", "--demo", "--limit", "-1"},
                                                          {"export", "--demo"},
                                                          {"info", "--demo", "--json", "--csv"},
                                                          {"path", "--demo", "--scale", "MatMul"},
                                                          {"query", "--demo", "SELEC"}};
        for (const std::vector<std::string>& words : calls) {
            const CommandOutcome outcome = runCommand(words);
            QVERIFY2(outcome.status == 2 && !outcome.error.empty(), words.back().c_str());
        }
    }

    void helpCoversEveryCommand()
    {
        for (const cli::Command& command : cli::commands()) {
            QVERIFY(contains(runCommand({"--help"}).out, "  " + command.name + " "));
            QVERIFY(contains(runCommand({command.name, "--help"}).out, command.summary));
        }
        QVERIFY(runCommand({"--version"}).out.starts_with("stepscope 0."));
    }

    void severalRunsAreListedAndNeverMixed()
    {
        m_folder.write("runs/monday/trace.json", KinetoTrace().kernel("a", 0, 1).json());
        m_folder.write("runs/tuesday/trace.json", KinetoTrace().kernel("b", 0, 1).json());
        COMPARE(runCommand({"info", pathOf("runs"), "--json"}).json()["runs"].size(), 2);
        const CommandOutcome refused = runCommand({"ops", pathOf("runs")});
        QVERIFY(refused.status == 1 && contains(refused.error, "tuesday"));
        COMPARE(
            runCommand({"ops", pathOf("runs"), "--run", "2", "--json"}).json()["rows"][0]["name"].get<std::string>(),
            "b");
    }

    void severalRunsDoNotHideTheirArchivesDamage()
    {
        const std::string tar =
            archiveBytes({{"a.json", kinetoTrace()}, {"b.json", kinetoTrace()}, {"c", std::string(9000, 'c')}}, "tar");
        const auto cut = m_folder.write("cut.tar", tar.substr(0, tar.size() - 5000));
        for (const char* command : {"info", "ops"})
            QVERIFY(contains(runCommand({command, cut}).error, "It is the member “c”"));
    }

    void compareFailsOnlyAboveItsLimit()
    {
        const auto statusAt = [&](const char* percent) {
            return runCommand({"compare", pathOf("训练 run"), pathOf("训练 run"), "--base-steps", "1", "--new-steps",
                               "2", "--fail-above", percent})
                .status;
        };
        COMPARE(statusAt("49.9"), 3);
        COMPARE(statusAt("50"), 0);
    }

    void theCacheIsFilledSparedAndCleared()
    {
        COMPARE(runCommand({"cache", "--clear", "--json"}).json()["entries"].get<int>(), 0);
        static_cast<void>(runCommand({"info", pathOf("训练 run"), "--no-cache"}));
        COMPARE(runCommand({"cache", "--json"}).json()["entries"].get<int>(), 0);
        const std::string cold = runCommand({"events", pathOf("训练 run"), "--json"}).out;
        COMPARE(runCommand({"cache", "--json"}).json()["entries"].get<int>(), 5);
        COMPARE(runCommand({"events", pathOf("训练 run"), "--json"}).out, cold);
    }

    void aClosedPipeEndsQuietlyAndAFullDeviceDoesNot()
    {
        const CommandOutcome piped = shell(
            R"(set -o pipefail; "$0" events --demo --json 2>"$1/error" | head -c 1; status=$?; grep -v ^info "$1/error" >&2; exit $status)");
        COMPARE(piped.status, 0);
        COMPARE(piped.error, "");
        const CommandOutcome full = shell(R"(ulimit -f 1; "$0" events --demo --json >"$1/limited")");
        QVERIFY(full.status == 1 && contains(full.error, "Standard output cannot be written"));
    }

    void processesUnderMpirunShareTheRanks()
    {
        const CommandOutcome outcome = shell(R"(OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 \
            mpirun -n 3 --oversubscribe --host localhost:3 --mca plm isolated --mca oob_tcp_if_include lo "$0" summarize "$1/训练 run" -o "$1/summaries" --csv)");
        QVERIFY2(outcome.status == 0, outcome.error.c_str());
        COMPARE(QByteArray::fromStdString(outcome.out).count(",written,"), 5);
        COMPARE(runCommand({"ops", pathOf("summaries"), "--csv"}).out,
                runCommand({"ops", pathOf("训练 run"), "--csv"}).out);
        COMPARE(
            shell(
                R"(RANK=1 WORLD_SIZE=4 SLURM_PROCID=0 SLURM_NTASKS=1 "$0" summarize "$1/训练 run" -o "$1/summaries" --csv | cut -d, -f1,2)")
                .out,
            "rank,status\n1,skipped\n");
    }
};

STEPSCOPE_TEST(TestCommandLine)

} // namespace stepscope::test

#include "TestCommandLine.moc"
