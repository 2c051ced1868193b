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
    WindowRequest request{
        .useCache = !options.has("--no-cache"), .rank = options.rank("--rank"), .steps = options.steps("--steps")};
    for (const std::string& path : options.all("PATH")) {
        if (path == kDemoPath)
            request.demo = true;
        else
            request.paths.emplace_back(path);
    }
    if (call.command != nullptr) {
        constexpr int kSmallest = 320;
        constexpr int kLargest = 8192;
        WindowRequest::Snapshot snapshot{options.text("--view", "timeline"), options.text("--output")};
        snapshot.width = static_cast<int>(options.integer("--width", kSmallest, kLargest).value_or(snapshot.width));
        snapshot.height = static_cast<int>(options.integer("--height", kSmallest, kLargest).value_or(snapshot.height));
        snapshot.theme = options.text("--theme");
        request.snapshot = snapshot;
    }
    return request;
}

int openWindow(const ParsedCall& call, const Host& host)
{
    const WindowRequest request = windowRequestOf(call);
    const std::string help = "Run 'stepscope --help' for the commands.";
    const bool canOpen = host.runWindow && (request.snapshot || hasDisplay());
    for (const std::filesystem::path& path :
         request.snapshot ? std::span<const std::filesystem::path>() : request.paths) {
        const auto stamp = stampOf(path);
        const bool isBareWord = !path.has_parent_path() && !path.has_extension();
        if (!stamp && isBareWord && &path == request.paths.data())
            throw CommandError(WrongCall,
                               fmt::format("'{}' is neither a command nor a file or folder.", pathText(path)), {help});
        if (!canOpen)
            valueOf(stamp);
    }
    if (!host.runWindow)
        throw CommandError(WrongCall, "This copy was built with the commands alone, without the window.", {help});
    if (!canOpen)
        throw CommandError(Unusable, "There is no display to open the window on: DISPLAY is not set.", {help});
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

void printDiagnostics(const std::vector<Diagnostic>& diagnostics, const Streams& streams)
{
    for (const Diagnostic& diagnostic : diagnostics) {
        const std::string text = Error{diagnostic.file, diagnostic.message}.text();
        const std::string count = diagnostic.count > 1 ? " " + msg("(%1 times)", diagnostic.count).text() : "";
        streams.error(fmt::format("{}: {}{}\n", severityKey(diagnostic.severity), printable(text), count));
    }
}

int runCommand(const ParsedCall& parsed, const Streams& streams)
{
    Call call(parsed.arguments, Job());
    const CancelOnSignal cancelOnSignal(call.job);
    Report report;
    {
        const ProgressLine progress(call.job, streams);
        report = parsed.command->run(call);
    }
    Diagnostics diagnostics;
    diagnostics.add(call.diagnostics());
    diagnostics.add(report.diagnostics);
    report.diagnostics = diagnostics.all();
    if (call.options.has("--table"))
        keepOnlyTable(report, call.options.text("--table"));

    printDiagnostics(report.diagnostics, streams);
    const TextSink sink = [&](std::string_view text) {
        call.job.check();
        streams.out(text);
    };
    try {
        if (call.options.has("--json"))
            writeJson(report, sink);
        else if (call.options.has("--csv"))
            writeCsv(firstTableOf(report), sink);
        else
            writeText(report, sink);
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
        if (call.command == nullptr || call.command->run == nullptr)
            return openWindow(call, host);
        if (host.installLanguage && !call.arguments.has("--json") && !call.arguments.has("--csv"))
            host.installLanguage();
        return runCommand(call, streams);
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
