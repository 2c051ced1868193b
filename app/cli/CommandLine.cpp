#include "app/cli/CommandLine.h"

#include "app/cli/Parser.h"
#include "core/base/Text.h"
#include "core/io/Process.h"
#include "core/table/TableText.h"

#include <fmt/format.h>

namespace stepscope::cli {
namespace {

WindowRequest windowRequestOf(const ParsedCall& call)
{
    const Arguments& options = call.arguments;
    WindowRequest request{.useCache = !options.has("--no-cache"),
                          .encoding = options.text("--encoding"),
                          .terms = options.userTerms(),
                          .rank = options.rank("--rank"),
                          .steps = options.steps("--steps")};
    for (const std::string& path : options.all("PATH")) {
        if (path == kDemoPath)
            request.demo = true;
        else
            request.paths.emplace_back(path);
    }
    return request;
}

constexpr const char* kHelpHint = "Run 'stepscope --help' for the commands.";

void requireWindow(const Host& host)
{
    if (!host.runWindow)
        throw CommandError(WrongCall, "This copy was built with the commands alone, without the window.", {kHelpHint});
}

int openWindow(const ParsedCall& call, const Host& host)
{
    const WindowRequest request = windowRequestOf(call);
    const bool canOpen = host.runWindow && hasDisplay();
    for (const std::filesystem::path& path : request.paths) {
        const auto stamp = stampOf(path);
        const bool isBareWord = !path.has_parent_path() && !path.has_extension();
        if (!stamp && isBareWord && &path == request.paths.data())
            throw CommandError(
                WrongCall, fmt::format("'{}' is neither a command nor a file or folder.", pathText(path)), {kHelpHint});
        if (!canOpen)
            valueOf(stamp);
    }
    requireWindow(host);
    if (!canOpen)
        throw CommandError(Unusable, "There is no display to open the window on: DISPLAY is not set.", {kHelpHint});
    return host.runWindow(request);
}

void keepOnlyTable(Report& report, const std::string& key)
{
    std::vector<std::string> keys;
    std::ranges::transform(report.sections, std::back_inserter(keys), &Report::Section::key);
    std::erase_if(report.sections, [&](const Report::Section& section) { return section.key != key; });
    if (report.sections.empty())
        throw CommandError(WrongCall, fmt::format("--table takes one of {}, not '{}'.", fmt::join(keys, ", "), key));
    report.sections[0].audience = Audience::All;
}

/// A report that has only figures is a table of one row.
Table firstTableOf(const Report& report)
{
    if (!report.sections.empty())
        return report.sections[0].table;
    Table table{.rowCount = 1,
                .cell = [&report](std::size_t, std::size_t column) { return report.figures[column].value; }};
    std::ranges::transform(report.figures, std::back_inserter(table.columns), &Report::Figure::column);
    return table;
}

/// Adds those of the profiles to the report's own, and prints them all.
void settleDiagnostics(Report& report, const Call& call, const Streams& streams)
{
    Diagnostics diagnostics;
    diagnostics.add(call.diagnostics());
    diagnostics.add(report.diagnostics);
    report.diagnostics = diagnostics.all();
    for (const Diagnostic& diagnostic : report.diagnostics) {
        const std::string text = Error{diagnostic.file, diagnostic.message}.text();
        const std::string count = diagnostic.count > 1 ? " " + msg("(%1 times)", diagnostic.count).text() : "";
        streams.error(fmt::format("{}: {}{}\n", severityKey(diagnostic.severity), printable(text), count));
    }
}

int runCommand(const ParsedCall& parsed, const Host& host, const Streams& streams)
{
    if (parsed.command->answer == Command::Answer::Picture)
        requireWindow(host);
    Call call(parsed.arguments, Job().withEncoding(parsed.arguments.text("--encoding")));
    call.runWindow = host.runWindow;
    call.installLanguage = host.installLanguage;
    call.takesRankList = parsed.command->takesRankList;
    allowMappedFiles();
    Report report;
    {
        // Not while printing: no partial file is left by then, and a write to a full pipe would not see the job.
        const CancelOnSignal cancelOnSignal(call.job);
        const ProgressLine progress(call.job, streams);
        report = parsed.command->run(call);
    }
    call.requireLoaded();
    if (call.options.has("--table"))
        keepOnlyTable(report, call.options.text("--table"));

    // Rows that are still to come may load further ranks, which have diagnostics of their own.
    const auto moreRows = [&] {
        std::optional<Table> batch = call.moreRows();
        if (!batch)
            settleDiagnostics(report, call, streams);
        return batch;
    };
    const MoreRows more = call.moreRows ? MoreRows(moreRows) : nullptr;
    if (!more)
        settleDiagnostics(report, call, streams);
    try {
        if (call.options.has("--json"))
            writeJson(report, streams.out, more);
        else if (call.options.has("--csv"))
            writeCsv(firstTableOf(report), streams.out, {}, more);
        else
            writeText(report, streams.out, call.originNs(), more);
    } catch (const OutputClosed&) {
        return call.status;
    }
    return call.status;
}

} // namespace

int runCommandLine(std::span<const std::string> words, const Host& host, const Streams& streams)
{
    const auto fail = [&](const CommandError& error) {
        streams.error(fmt::format("stepscope: {}\n", printable(error.text)));
        for (const std::string& line : error.list)
            streams.error(fmt::format("  {}\n", printable(line)));
        return error.status;
    };
    try {
        const ParsedCall call = parseCall(words);
        if (!call.answer.empty()) {
            streams.out(call.answer);
            return Done;
        }
        if (call.command == nullptr)
            return openWindow(call, host);
        if (host.installLanguage && !call.arguments.has("--json") && !call.arguments.has("--csv"))
            host.installLanguage({});
        return runCommand(call, host, streams);
    } catch (const CommandError& error) {
        return fail(error);
    } catch (const OutputClosed&) {
        return Done;
    } catch (const Cancelled&) {
        return fail({Interrupted, msg("Cancelled.").text()});
    } catch (const std::bad_alloc&) {
        return fail({Unusable,
                     msg("There is not enough memory. Try one rank with --rank, or fewer steps with --steps.").text()});
    } catch (const std::exception& error) {
        return fail({Unusable, error.what()});
    }
}

} // namespace stepscope::cli
