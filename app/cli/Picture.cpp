#include "app/cli/Picture.h"

#include "core/base/Text.h"
#include "core/profile/OutputGuard.h"

#include <fmt/format.h>

namespace stepscope::cli {
namespace {

/// An end that is not given is that of the span.
TimeRange chosenRange(std::optional<TimeNs> fromNs, std::optional<TimeNs> toNs, const std::optional<TimeRange>& span)
{
    if (!span)
        throw CommandError(Unusable, msg("The profile has no timeline to take a range of.").text());
    const TimeRange range{fromNs.value_or(span->startNs), toNs.value_or(span->endNs)};
    if (range.empty() || !range.overlaps(*span))
        throw CommandError(
            Unusable,
            msg("The range lies outside the profile, which runs from %1 to %2 ns.", span->startNs, span->endNs).text());
    return range;
}

Report runSnapshot(Call& call)
{
    const Arguments& options = call.options;
    const std::filesystem::path path = options.text("--output");
    if (path.has_extension() && lowered(pathText(path.extension())) != ".png")
        throw CommandError(WrongCall, fmt::format("--output takes a PNG file, not '{}'.", pathText(path)));
    constexpr int kSmallest = 320;
    constexpr int kLargest = 8192;
    WindowRequest::Snapshot snapshot{.view = options.text("--view", "timeline"), .theme = options.text("--theme")};
    snapshot.width = static_cast<int>(options.integer("--width", kSmallest, kLargest).value_or(snapshot.width));
    snapshot.height = static_cast<int>(options.integer("--height", kSmallest, kLargest).value_or(snapshot.height));
    const auto fromNs = options.integer("--from", -kMaxTimeNs, kMaxTimeNs);
    const auto toNs = options.integer("--to", -kMaxTimeNs, kMaxTimeNs);
    if (fromNs && toNs && *fromNs >= *toNs)
        throw CommandError(WrongCall, "--from must lie before --to.");

    const Input& input = call.input();
    valueOf(checkOutputPath(path, inputFilesOf(call.runsAt(options.text("PATH")))));
    snapshot.ranks = options.has("--rank") ? input.ranks.numbers() : std::vector{input.ranks.numbers().front()};
    std::optional<TimeRange> span;
    input.ranks.only(snapshot.ranks).forEach(call.job, [&](const RankPtr& rank) {
        if (!span)
            span = rank->span;
    });
    call.requireLoaded();
    if (fromNs || toNs)
        snapshot.range = chosenRange(fromNs, toNs, span);

    Result<std::string> picture;
    snapshot.profile = input.profile;
    snapshot.deliver = [&](Result<std::string> drawn) { picture = std::move(drawn); };
    call.runWindow({.rank = snapshot.ranks.front(), .steps = input.scope.steps, .snapshot = snapshot});
    if (!picture)
        throw CommandError(WrongCall, picture.error().text());
    call.job.check();
    valueOf(writeFileAtomically(path, *picture));
    return {{{{"file", msg("File")}, pathText(path)}}};
}

} // namespace

Command snapshotCommand()
{
    using Kind = Option::Kind;
    return {
        .name = "snapshot",
        .summary = "Save the window as a picture",
        .options = {{"--view", Kind::Value, "overview, timeline, or the name of a command (default: timeline)", "NAME"},
                    {"-o,--output", Kind::RequiredValue, "The PNG file to write", "FILE"},
                    {"--from", Kind::Value, "Where the range starts, on the lowest rank's clock as in JSON", "NS"},
                    {"--to", Kind::Value, "Where it ends", "NS"},
                    {"--width", Kind::Value, "In pixels (default: 1600)", "N"},
                    {"--height", Kind::Value, "In pixels (default: 1000)", "N"},
                    {"--theme", Kind::Value, "The colours to use", "THEME", {"light", "dark"}}},
        .run = runSnapshot,
        .answer = Command::Answer::Picture,
        .takesRankList = true};
}

} // namespace stepscope::cli
