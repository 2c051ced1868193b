#include "core/base/Text.h"
#include "core/profile/Discovery.h"
#include "core/report/ReportFiles.h"
#include "core/store/Notes.h"
#include "core/store/NotesFolder.h"
#include "tests/app/cli/RunCommand.h"
#include "tests/support/Compare.h"
#include "tests/support/TestRegistry.h"

#include <fmt/format.h>

namespace stepscope::test {
namespace {

/// One step of 1 ms, in which one kernel runs.
std::string oneKernelTrace(const std::string& name, double durationUs, int rank = 0)
{
    const nlohmann::json events{{{"ph", "X"},
                                 {"cat", "user_annotation"},
                                 {"name", "ProfilerStep#1"},
                                 {"pid", 9},
                                 {"tid", 9},
                                 {"ts", 5000},
                                 {"dur", 1000}},
                                {{"ph", "X"},
                                 {"cat", "kernel"},
                                 {"name", name},
                                 {"pid", 0},
                                 {"tid", 7},
                                 {"ts", 5100},
                                 {"dur", durationUs},
                                 {"args", {{"device", 0}, {"stream", 7}}}}};
    return nlohmann::json{{"distributedInfo", {{"rank", rank}}}, {"schemaVersion", 1}, {"traceEvents", events}}.dump();
}

std::string reportText(std::vector<std::string> words, const std::filesystem::path& file)
{
    words.insert(words.begin(), "report");
    words.insert(words.end(), {"-o", file});
    const CommandOutcome outcome = runCommand(words);
    return outcome.status == 0 ? readFile(file).value() : outcome.error;
}

std::string keyOfProfileAt(const std::filesystem::path& path)
{
    return profileKeyOf(discoverRuns(path).value().at(0));
}

} // namespace

/// `report`, and the commands' other answers for people.
class TestReport : public QObject {
    Q_OBJECT

private slots:
    void itHoldsEveryFindingWithItsFix()
    {
        const ScratchFolder folder;
        const std::string html = reportText({"--demo"}, folder.path() / "r.html");
        std::size_t position = 0;
        for (const char* title :
             {"What was run", "Step time", "Findings", "Operators", "Ranks and communication", "Memory", "Caveats"}) {
            position = html.find(fmt::format(">{}</h2>", title), position);
            QVERIFY2(position != std::string::npos, title);
        }
        const nlohmann::json findings = runCommand({"advise", "--demo", "--json"}).json()["rows"];
        QVERIFY(findings.size() > 2);
        for (const nlohmann::json& finding : findings) {
            for (const char* field : {"title", "fix"}) {
                const std::string text = finding[field];
                QVERIFY2(contains(html, text.substr(0, text.find_first_of("'\"<>&"))), text.c_str());
            }
        }
        for (const char* outside : {"<script", "<link", "src=\"http", "href=\"http", "url("})
            QVERIFY2(!contains(html, outside), outside);
    }

    void withABaseItLeadsWithTheChange()
    {
        const ScratchFolder folder;
        const std::string text = reportText({folder.write("new/t.json", oneKernelTrace("gemm", 700)), "--base",
                                             folder.write("old/t.json", oneKernelTrace("gemm", 400))},
                                            folder.path() / "r.md");
        COMPARE(text.find("\n## "), text.find("\n## What changed"));
        QVERIFY(contains(text, "| Compute | 400 µs | 700 µs | 300 µs | 75.0% |"));
        QVERIFY(contains(text, "| gemm | 300 µs | 400 µs | 700 µs |"));
        QVERIFY(contains(text, "- **Idle**: 300 µs (30.0% of the step)"));
    }

    void namesAndNotesStayText()
    {
        const ScratchFolder folder;
        const std::string markup = "a<b>&amp; *c* [d](e) f|g `h` www.i.test";
        const auto trace = folder.write("<i>run/t.json", oneKernelTrace(markup, 500));
        const auto notes = folder.path() / "notes.json";
        QVERIFY(writeNotes(notes, {keyOfProfileAt(trace), {{"<u>mine", "# one\n1. two\n---\n    three\x1b"}}}));

        const std::string html = reportText({trace.parent_path(), "--notes", notes}, folder.path() / "r.html");
        QVERIFY(contains(html, "a&#60;b&#62;&#38;amp; *c*"));
        for (const char* raw : {"a<b>", "<i>", "<u>", "\x1b"})
            QVERIFY2(!contains(html, raw), raw);

        const std::string text = reportText({trace.parent_path(), "--notes", notes}, folder.path() / "r (1).md");
        QVERIFY(contains(text, R"(| a&#60;b&#62;&#38;amp; \*c\* \[d\](e) f&#124;g \`h\` www\.i.test |)"));
        QVERIFY(contains(text, "\n\\# one\n\n1\\. two\n\n\\---\n\nthree"));
        QVERIFY(!contains(text, "<"));
        QVERIFY(contains(text, "](r%20%281%29-figure-1.svg)"));
        QVERIFY(readFile(folder.path() / "r (1)-figure-1.svg").value().starts_with("<svg"));
    }

    void storedNotesAreTakenUnlessRefused()
    {
        const ScratchFolder folder;
        const auto trace = folder.write("t.json", oneKernelTrace("noted", 500));
        const std::string key = keyOfProfileAt(trace);
        QVERIFY(createPrivateFolder(notesFolder()));
        QVERIFY(writeNotes(notesFolder() / (key + ".json"), {key, {{"Look here", "It is slow."}}}));
        QVERIFY(contains(reportText({trace}, folder.path() / "r.md"), "### Look here\n\nIt is slow.\n"));
        QVERIFY(!contains(reportText({trace, "--no-notes"}, folder.path() / "r.md"), "Look here"));
    }

    void itStaysSmall()
    {
        const ScratchFolder folder;
        const auto trace = folder.write("t.json", oneKernelTrace(std::string(100'000, '"'), 500));
        const auto notes = folder.path() / "notes.json";
        QVERIFY(writeNotes(notes, {{}, std::vector<Note>(100, {std::string(5000, '&'), std::string(20'000, '&')})}));
        const std::string html = reportText({trace, "--notes", notes}, folder.path() / "r.html");
        QVERIFY(contains(html, "Notes that are left out for lack of room: 95"));
        QVERIFY(html.size() < 1'000'000);

        const report::Picture picture{.png = std::string(900'000, 'x')};
        const report::Written written =
            report::writeReport({.sections = {{"Pictures", {10, picture}}}}, folder.path() / "p.html", {}).value();
        COMPARE(written.timelinePictures, 2);
        QVERIFY(written.sizeBytes < 3'000'000);
        QVERIFY(contains(readFile(folder.path() / "p.html").value(), "left out for lack of room: 8"));
    }

    void aWrongCallOrInputWritesNothing()
    {
        const ScratchFolder folder;
        const std::string file = folder.path() / "r.html";
        COMPARE(runCommand({"report", "--demo", "-o", folder.path() / "r.pdf"}).status, 2);
        COMPARE(runCommand({"report", "--demo", "-o", file, "--base-steps", "1"}).status, 2);
        COMPARE(runCommand({"report", "--demo", "-o", file, "--rank", "2-1"}).status, 2);
        COMPARE(runCommand({"report", "--demo", "-o", file, "--rank", "0-2000000000"}).status, 1);
        COMPARE(runCommand({"report", "--demo", "-o", file, "--base", folder.path() / "absent"}).status, 1);
        COMPARE(runCommand({"report", "--demo", "-o", file, "--notes", folder.path() / "absent"}).status, 1);
        QVERIFY(is_empty(folder.path()));
        COMPARE(runCommand({"report", folder.write("cut.json", R"([{"ph")"), "-o", file}).status, 1);
        QVERIFY(!std::filesystem::exists(file));

        const auto trace = folder.write("trace.md", oneKernelTrace("gemm", 500));
        COMPARE(runCommand({"report", "--demo", "--base", trace, "-o", trace}).status, 1);
        COMPARE(readFile(trace).value(), oneKernelTrace("gemm", 500));
    }

    void theProgramWritesChineseAndNeedsNoWindow()
    {
        const ScratchFolder folder;
        folder.write("t.json", oneKernelTrace("gemm", 500));
        // A copy of the program finds no window module beside it.
        const CommandOutcome outcome = runInShell(
            R"(cp "$0" "$1/alone" && STEPSCOPE_LANGUAGE=en "$1/alone" report "$1/t.json" -o "$1/r.html" --language zh_CN --json)",
            folder.path());
        COMPARE(outcome.status, 0);
        COMPARE(outcome.json()["pictures"].get<int>(), 0);
        QVERIFY(outcome.json()["diagnostics"].back()["message"].get<std::string>().starts_with(
            "The report has no pictures"));
        const std::string html = readFile(folder.path() / "r.html").value();
        QVERIFY(contains(html, "<html lang=\"zh-CN\">"));
        QVERIFY(contains(html, "迭代耗时"));
    }

    void textGivesInstantsAsTheRulerDoes()
    {
        const ScratchFolder folder;
        const auto trace = folder.write("t.json", oneKernelTrace("gemm", 500));
        const std::string text = runCommand({"events", trace, "--name", "gemm"}).out;
        QVERIFY(contains(text, " 100 µs "));
        QVERIFY(text.ends_with("Times count from 5000000 ns, as on the timeline's ruler.\n"));
        QVERIFY(contains(runCommand({"events", trace, "--name", "gemm", "--csv"}).out, ",5100000,"));
    }

    void aSnapshotTakesRanksAndARange()
    {
        const ScratchFolder folder;
        for (const int rank : {0, 1, 2, 3})
            folder.write(fmt::format("run/t{}.json", rank), oneKernelTrace("gemm", 500, rank));
        std::optional<WindowRequest::Snapshot> wanted;
        const auto statusOf = [&](std::vector<std::string> words) {
            words.insert(words.begin(), {"snapshot", folder.path() / "run", "-o", folder.path() / "a.png"});
            const auto window = [&](const WindowRequest& request) {
                wanted = request.snapshot;
                return 0;
            };
            const auto ignore = [](std::string_view /*text*/) {};
            return cli::runCommandLine(words, {.runWindow = window}, {ignore, ignore});
        };
        COMPARE(statusOf({"--rank", "3", "--rank", "0-1", "--from", "5200000"}), 0);
        QVERIFY(wanted.value().ranks == std::vector({0, 1, 3}));
        QVERIFY(wanted.value().range == TimeRange(5'200'000, 6'000'000));
        COMPARE(statusOf({"--from", "5", "--to", "5"}), 2);
        COMPARE(statusOf({"--from", "5", "--to", "9"}), 1);
        COMPARE(statusOf({"--rank", "0,7"}), 1);
    }
};

STEPSCOPE_TEST(TestReport)

} // namespace stepscope::test

#include "TestReport.moc"
