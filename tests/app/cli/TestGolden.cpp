#include "app/cli/Command.h"
#include "core/base/Text.h"
#include "tests/app/cli/RunCommand.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Profiles.h"

#include <QScopeGuard>

#include <fmt/format.h>

#include <set>

namespace stepscope::test {
namespace {

using Words = std::vector<std::string>;

/// `PROFILE` stands for the profile, and `SCRATCH` for an empty folder.
const std::vector<Words>& goldenCalls()
{
    static const std::vector<Words> kCalls{
        {"info", "PROFILE"},
        {"events", "PROFILE", "--derived", "--limit", "40"},
        {"ops", "PROFILE"},
        {"ops", "PROFILE", "--by", "shape"},
        {"ops", "PROFILE", "--side", "host"},
        {"ops", "PROFILE", "--by", "operator"},
        {"ops", "PROFILE", "--by", "phase"},
        {"kernels", "PROFILE", "--limit", "3"},
        {"efficiency", "PROFILE"},
        {"steps", "PROFILE"},
        {"memory", "PROFILE"},
        {"cpu", "PROFILE"},
        {"pipeline", "PROFILE"},
        {"tensors", "PROFILE"},
        {"comm", "PROFILE"},
        {"ranks", "PROFILE"},
        {"gaps", "PROFILE"},
        {"path", "PROFILE", "--scale", "compute=0.5"},
        {"advise", "PROFILE"},
        {"compare", "PROFILE", "PROFILE"},
        {"query", "PROFILE", "select * from slices where side = 'device' order by rank, start_ns, name limit 10"},
        {"summarize", "PROFILE", "-o", "SCRATCH/summaries"},
        {"steps", "SCRATCH/summaries"},
        {"export", "PROFILE", "-o", "SCRATCH/export.json"},
        {"ops", "SCRATCH/export.json"},
    };
    return kCalls;
}

std::string replacedAll(std::string text, const std::string& from, const std::string& to)
{
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

/// One line for each figure and each row, so that a changed answer is a short diff.
std::string linesOf(const CommandOutcome& outcome)
{
    if (outcome.status != 0)
        return fmt::format("exit {}: {}", outcome.status, outcome.error);
    constexpr std::size_t kMostRows = 24;
    std::string lines;
    const auto answer = nlohmann::ordered_json::parse(outcome.out);
    for (const auto& [key, value] : answer.items()) {
        if (!value.is_array()) {
            lines += fmt::format("{}: {}\n", key, value.dump());
            continue;
        }
        lines += fmt::format("{}: {} rows\n", key, value.size());
        for (std::size_t index = 0; index < std::min(value.size(), kMostRows); ++index) {
            nlohmann::ordered_json row = value[index];
            if (row.contains("launcher") || row.contains("status"))
                row.erase("size_bytes"); // Of a compressed file, which differs from one library to the next.
            lines += fmt::format("  {}\n", row.dump());
        }
    }
    return lines;
}

std::string answersFor(const std::string& profileName)
{
    const ScratchFolder folder;
    const std::string scratch = folder.path().string();
    std::string profile(cli::kDemoPath);
    if (profileName != "demo") {
        profile = scratch + "/profile";
        writeFiles(allSyntheticProfiles().at(profileName), profile);
    }
    std::string text;
    for (Words words : goldenCalls()) {
        text += fmt::format("$ stepscope {}\n", fmt::join(words, " "));
        for (std::string& word : words)
            word = replacedAll(replacedAll(word, "PROFILE", profile), "SCRATCH", scratch);
        words.insert(words.end(), {"--json", "--no-cache"});
        text += replacedAll(linesOf(runCommand(words)), scratch, "SCRATCH") + "\n";
    }
    return text;
}

} // namespace

/// Every command's JSON on synthetic profiles, against tests/golden. scripts/golden rewrites those files.
class TestGolden : public QObject {
    Q_OBJECT

private slots:
    void answersAreUnchanged_data()
    {
        QTest::addColumn<QString>("profile");
        for (const char* name : {"demo", "kineto", "nsight", "ascend-text", "ascend-database", "msprof-timeline",
                                 "mindspore-ascend", "mindspore-gpu", "mindspore-display", "dump"})
            QTest::newRow(name) << QString::fromUtf8(name);
    }

    void answersAreUnchanged()
    {
        QFETCH(QString, profile);
        const std::string file = STEPSCOPE_TEST_DATA "/../golden/" + profile.toStdString() + ".txt";
        const std::string answers = answersFor(profile.toStdString());
        if (qEnvironmentVariableIsSet("STEPSCOPE_REWRITE_GOLDEN"))
            std::ofstream(file, std::ios::binary) << answers;

        const std::string golden = readFile(file).value();
        const std::vector<std::string_view> actualLines = split(answers, '\n');
        const std::vector<std::string_view> goldenLines = split(golden, '\n');
        for (std::size_t line = 0; line < std::min(actualLines.size(), goldenLines.size()); ++line)
            QCOMPARE(std::string(actualLines[line]), std::string(goldenLines[line]));
        QCOMPARE(actualLines.size(), goldenLines.size());
    }

    void answersAreTheSameOnAnyNumberOfThreads()
    {
        const auto restore = qScopeGuard([] { qunsetenv("STEPSCOPE_THREADS"); });
        for (const char* profile : {"demo", "ascend-text", "ascend-database"}) {
            qputenv("STEPSCOPE_THREADS", "1");
            const std::string alone = answersFor(profile);
            qputenv("STEPSCOPE_THREADS", "7");
            QCOMPARE(answersFor(profile), alone);
        }
    }

    void everyCommandIsCovered()
    {
        std::set<std::string> covered{"report", "snapshot", "cache"}; // Pictures, and the state of this machine.
        for (const Words& words : goldenCalls())
            covered.insert(words[0]);
        for (const cli::Command& command : cli::commands())
            QVERIFY2(covered.contains(command.name), command.name.c_str());
    }
};

STEPSCOPE_TEST(TestGolden)

} // namespace stepscope::test

#include "TestGolden.moc"
