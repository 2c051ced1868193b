#include "app/cli/Command.h"
#include "core/base/Text.h"
#include "core/io/TextReader.h"
#include "core/query/Schema.h"
#include "tests/app/cli/RunCommand.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

#include <fmt/format.h>

#include <set>

namespace stepscope::test {
namespace {

/// From a subject, such as `ops options` or `sql slices`, to the names that scripts may use for it.
using Interface = std::map<std::string, std::set<std::string>>;

Interface releasedInterface()
{
    Interface released;
    const std::string text = readFile(STEPSCOPE_TEST_DATA "/interface.txt").value();
    for (std::string_view line : split(text, '\n')) {
        const std::string subject(takeUntil(line, ':'));
        while (!line.empty() && !subject.starts_with('#'))
            released[subject].emplace(takeWord(line));
    }
    return released;
}

/// Prints those that are missing, as lines of the file.
bool holdsAll(Interface holder, const Interface& wanted)
{
    bool holds = true;
    for (const auto& [subject, names] : wanted) {
        std::vector<std::string> missing;
        std::ranges::set_difference(names, holder[subject], std::back_inserter(missing));
        if (!missing.empty())
            fmt::print("{}: {}\n", subject, fmt::join(missing, " "));
        holds = holds && missing.empty();
    }
    return holds;
}

void addOptions(Interface& found, const std::string& subject, const std::string& help)
{
    for (std::string_view line : split(help, '\n')) {
        if (!line.starts_with("  -"))
            continue;
        for (const std::string_view name : split(takeWord(line), ','))
            found[subject + " options"].emplace(name);
    }
}

void addHeader(std::set<std::string>& names, const std::vector<std::string>& words)
{
    const std::string csv = runCommand(words).out;
    for (const std::string_view name : split(split(csv, '\n')[0], ','))
        names.emplace(name);
}

void addFields(Interface& found, const std::string& subject, const nlohmann::json& object)
{
    for (const auto& [key, value] : object.items()) {
        found[subject].insert(key);
        if (value.is_array() && !value.empty() && value[0].is_object())
            addFields(found, key == "diagnostics" ? key : fmt::format("{}.{}", subject, key), value[0]);
    }
}

void addAnswer(Interface& found, const std::string& subject, const std::vector<std::string>& words)
{
    const auto with = [&](std::vector<std::string> more) {
        more.insert(more.begin(), words.begin(), words.end());
        return more;
    };
    const nlohmann::json answer = runCommand(with({"--json"})).json();
    addFields(found, subject + " json", answer);
    addHeader(found[subject + " csv"], with({"--csv"}));
    // Only CSV names the fields of a table that has no rows.
    for (const auto& [key, value] : answer.items()) {
        if (value.is_array() && value.empty() && key != "diagnostics")
            addHeader(found[fmt::format("{} json.{}", subject, key)], with({"--csv", "--table", key}));
    }
}

Interface presentInterface()
{
    const ScratchFolder folder;
    const std::string trace = KinetoTrace().kernel("gemm", 0, 1).json();
    folder.write("runs/monday/trace.json", trace);
    folder.write("runs/tuesday/trace.json", trace);
    const std::map<std::string, std::vector<std::string>> needed{
        {"compare", {"--demo"}},
        {"events", {"--limit", "1"}},
        {"export", {"--steps", "1", "-o", (folder.path() / "out.json").string()}},
        {"query", {"SELECT 1 AS one"}},
        {"report", {"--steps", "1", "-o", (folder.path() / "out.html").string()}},
        {"snapshot", {"-o", (folder.path() / "out.png").string()}},
        {"summarize", {"-o", (folder.path() / "summaries").string()}}};

    Interface found;
    addOptions(found, "window", runCommand({"--help"}).out);
    for (const cli::Command& command : cli::commands()) {
        addOptions(found, command.name, runCommand({command.name, "--help"}).out);
        for (const cli::Option& option : command.options) {
            for (const std::string& choice : option.choices)
                found[command.name + " " + option.names].insert(choice);
        }
        std::vector<std::string> words{command.name};
        words.resize(command.paths.empty() ? 1 : 2, "--demo");
        if (needed.contains(command.name))
            std::ranges::copy(needed.at(command.name), std::back_inserter(words));
        addAnswer(found, command.name, words);
    }
    addAnswer(found, "info of runs", {"info", (folder.path() / "runs").string()});
    addAnswer(found, "gaps with each", {"gaps", "--demo", "--each"});
    for (const char* grouping : {"name", "shape", "scope", "stream"})
        addAnswer(found, fmt::format("ops by {}", grouping), {"ops", "--demo", "--by", grouping});
    for (const SqlTable& table : sqlTables())
        addHeader(found["sql " + table.name], {"query", "--demo", "SELECT * FROM " + table.name + " LIMIT 0", "--csv"});
    return found;
}

} // namespace

/// Holds the program to tests/data/interface.txt.
class TestInterface : public QObject {
    Q_OBJECT

    Interface m_present;

private slots:
    void initTestCase() { m_present = presentInterface(); }

    void noReleasedNameIsGone() { QVERIFY(holdsAll(m_present, releasedInterface())); }

    void eachNewNameIsListed() { QVERIFY(holdsAll(releasedInterface(), m_present)); }
};

STEPSCOPE_TEST(TestInterface)

} // namespace stepscope::test

#include "TestInterface.moc"
