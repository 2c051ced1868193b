#include "app/window/Snapshot.h"

#include "app/window/MainWindow.h"
#include "core/import/Discovery.h"
#include "core/import/sample/SampleRun.h"
#include "core/io/File.h"
#include "views/common/QtText.h"

#include <QBuffer>

namespace stepscope::views {
namespace {

std::optional<QString> pageKeyOf(const std::string& view)
{
    const QString key = view == "info" ? qs("overview") : view == "events" ? qs("timeline") : qs(view);
    return std::ranges::count(pageList(), key, &PageEntry::key) > 0 ? std::optional(key) : std::nullopt;
}

Result<Run> onlyRunAt(const std::filesystem::path& path)
{
    auto runs = discoverRuns(path);
    if (!runs)
        return failure(runs.error());
    if (runs->size() > 1)
        return failure(path, msg("It holds %1 runs. Name one of them, such as %2.", runs->size(), runs->front().path));
    return std::move(runs->front());
}

Result<> savePicture(QWidget& window, const std::filesystem::path& path)
{
    QBuffer bytes;
    window.grab().save(&bytes, "PNG");
    return writeFileAtomically(path, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace

std::optional<SnapshotFailure> takeSnapshot(const WindowRequest& request)
{
    const WindowRequest::Snapshot& wanted = *request.snapshot;
    const std::optional<QString> key = pageKeyOf(wanted.view);
    if (!key) {
        QStringList keys;
        for (const PageEntry& entry : pageList())
            keys << entry.key;
        return {
            {2, msg("There is no view %1. The views are: %2.", wanted.view, keys.join(qs(", ")).toStdString()).text()}};
    }
    Result<Run> run = request.paths.empty() ? sampleRun() : onlyRunAt(request.paths.front());
    if (!run)
        return {{1, run.error().text()}};
    const auto profile = Profile::open(std::move(*run), {.useCache = request.useCache});
    const int number = request.rank.value_or(profile->rankNumbers().front());
    const Result<RankPtr> rank = profile->load(number, {});
    if (!rank)
        return {{1, rank.error().text()}};

    MainWindow window({.useCache = request.useCache});
    window.setWindowState(Qt::WindowNoState);
    window.setFixedSize(wanted.width, wanted.height);
    window.show();
    window.add(profile, {.rank = number, .steps = request.steps, .page = *key, .keepsNotes = false});
    waitUntilIdle(-1);
    if (const Result<> saved = savePicture(window, wanted.output); !saved)
        return {{1, saved.error().text()}};
    return {};
}

} // namespace stepscope::views
