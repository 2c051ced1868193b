#include "app/cli/Picture.h"

#include "core/base/Text.h"
#include "core/profile/OutputGuard.h"

#include <fmt/format.h>

namespace stepscope::cli {
namespace {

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

    const Input& input = call.input();
    valueOf(checkOutputPath(path, inputFilesOf(call.runsAt(options.text("PATH")))));
    const int number = input.ranks.numbers().front();
    input.ranks.only({number}).forEach(call.job, [](const RankPtr&) {});
    call.requireLoaded();

    Result<std::string> picture;
    snapshot.profile = input.profile;
    snapshot.deliver = [&](Result<std::string> drawn) { picture = std::move(drawn); };
    call.runWindow({.rank = number, .steps = input.scope.steps, .snapshot = snapshot});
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
                    {"--width", Kind::Value, "In pixels (default: 1600)", "N"},
                    {"--height", Kind::Value, "In pixels (default: 1000)", "N"},
                    {"--theme", Kind::Value, "The colours to use", "THEME", {"light", "dark"}}},
        .run = runSnapshot,
        .answer = Command::Answer::Picture};
}

} // namespace stepscope::cli
