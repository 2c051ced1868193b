#include "app/cli/ReportCommand.h"

#include "app/cli/OperatorCommands.h"
#include "core/profile/OutputGuard.h"
#include "core/report/Compose.h"
#include "core/report/ReportFiles.h"
#include "core/store/NotesFolder.h"

#include <fmt/format.h>

namespace stepscope::cli {
namespace {

/// Those of `--notes`, or else those that the window stored.
std::vector<Note> notesFor(Call& call, Diagnostics& diagnostics)
{
    const std::vector<std::string> keys = profileKeysOf(call.input().profile->run());
    if (call.options.has("--notes")) {
        const Notes notes = valueOf(readNotes(call.options.text("--notes")));
        if (std::ranges::count(keys, notes.profileKey) == 0)
            diagnostics.warn("other-notes", call.options.text("--notes"),
                             msg("They were made for a profile with other content."));
        return notes.notes;
    }
    const auto stored = storedNotesFile(keys);
    if (call.options.has("--no-notes") || !stored)
        return {};
    const Result<Notes> notes = readNotes(*stored);
    if (!notes)
        diagnostics.skipped(notes.error());
    return notes ? notes->notes : std::vector<Note>();
}

/// False where the graphical libraries are missing, as they often are on a cluster.
bool drawTimelines(Call& call, report::Document& document)
{
    if (document.pictures().empty())
        return true;
    if (!call.runWindow)
        return false;
    try {
        call.runWindow({.pictures = {{&document, call.input().ranks, call.job}}});
    } catch (const CommandError&) {
        return false;
    }
    return true;
}

Report runReport(Call& call)
{
    const Arguments& options = call.options;
    const std::filesystem::path path = options.text("--output");
    if (!report::isReportName(path))
        throw CommandError(WrongCall, fmt::format("--output takes an .html or .md file, not '{}'.", pathText(path)));
    if (options.has("--notes") && options.has("--no-notes"))
        throw CommandError(WrongCall, "--notes and --no-notes exclude each other.");
    for (const char* name : {"--base-rank", "--base-steps", "--base-run"}) {
        if (options.has(name) && !options.has("--base"))
            throw CommandError(WrongCall, fmt::format("{} needs --base.", name));
    }
    const std::string language = call.installLanguage ? call.installLanguage(options.text("--language")) : "en";

    Diagnostics diagnostics;
    const Input& input = call.input();
    report::Request request{.source = {input.profile, input.ranks, input.scope},
                            .hardware = hardwareOf(options),
                            .notes = notesFor(call, diagnostics),
                            .language = language};
    std::vector<Run> runs = call.runsAt(options.text("PATH"));
    if (options.has("--base")) {
        const Input base = call.open(options.text("--base"), "base-");
        request.base = {base.profile, base.ranks, base.scope};
        std::ranges::copy(call.runsAt(options.text("--base")), std::back_inserter(runs));
    }
    const std::vector<std::filesystem::path> inputs = inputFilesOf(runs);
    valueOf(checkOutputPath(path, inputs));

    report::Document document = report::compose(request, call.job);
    call.requireLoaded();
    if (!drawTimelines(call, document)) {
        const Message lack =
            msg("The report has no pictures of the timeline: they need the window's graphical libraries.");
        diagnostics.warn("no-pictures", {}, lack);
        document.sections.back().addText(lack);
    }
    call.job.check();
    const report::Written written = valueOf(report::writeReport(std::move(document), path, inputs));
    if (call.installLanguage && (options.has("--json") || options.has("--csv")))
        call.installLanguage("en");
    return {{{{"file", msg("File")}, pathText(path)},
             {{"size_bytes", msg("Size"), CellKind::Bytes}, written.sizeBytes},
             {{"pictures", msg("Pictures of the timeline"), CellKind::Count}, written.timelinePictures}},
            {},
            diagnostics.all()};
}

} // namespace

Command reportCommand()
{
    using Kind = Option::Kind;
    return {
        .name = "report",
        .summary = "Write the findings as one HTML file, or as Markdown",
        .options = {{"-o,--output", Kind::RequiredValue, "An .html file, or an .md file with its pictures beside it",
                     "FILE"},
                    {"--base", Kind::Value, "Lead with what changed since this profile", "PATH"},
                    {"--base-rank", Kind::Repeated, "Only these ranks of the base", "LIST"},
                    {"--base-steps", Kind::Value, "Only these steps of the base", "A[-B]"},
                    {"--base-run", Kind::Value, "This run of the base", "N"},
                    {"--language", Kind::Value, "Instead of the locale's", "CODE", {"en", "zh_CN"}},
                    {"--notes", Kind::Value, "The notes of this file, instead of those that the window stored", "FILE"},
                    {"--no-notes", Kind::Flag, "Leave the stored notes out"},
                    hardwareOption()},
        .run = runReport,
        .answer = Command::Answer::Figures,
        .takesRankList = true};
}

} // namespace stepscope::cli
