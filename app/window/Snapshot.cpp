#include "app/window/Snapshot.h"

#include "app/window/MainWindow.h"
#include "app/window/Progress.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/QtText.h"

#include <QBuffer>
#include <QStatusBar>

namespace stepscope::views {
namespace {

std::optional<QString> pageKeyOf(const std::string& view)
{
    const QString key = view == "info" ? qs("overview") : view == "events" ? qs("timeline") : qs(view);
    return std::ranges::count(pageList(), key, &PageEntry::key) > 0 ? std::optional(key) : std::nullopt;
}

} // namespace

Result<std::string> takeSnapshot(const WindowRequest& request)
{
    const WindowRequest::Snapshot& wanted = *request.snapshot;
    const std::optional<QString> key = pageKeyOf(wanted.view);
    if (!key) {
        QStringList keys;
        for (const PageEntry& entry : pageList())
            keys << entry.key;
        return failure({},
                       msg("There is no view %1. The views are: %2.", wanted.view, keys.join(qs(", ")).toStdString()));
    }
    MainWindow window(wanted.profile->options());
    window.setWindowState(Qt::WindowNoState);
    window.setFixedSize(wanted.width, wanted.height);
    window.show();
    ProfileView& view =
        window.add(wanted.profile, {.rank = request.rank, .steps = request.steps, .page = *key, .keepsNotes = false});
    if (!wanted.ranks.empty())
        view.session().loader().showRanks(wanted.ranks);
    waitUntilIdle(-1);
    if (wanted.range) {
        if (auto* timeline = view.findChild<TimelineView*>(); timeline != nullptr && *key == u"timeline")
            timeline->viewport().follow(*wanted.range);
        else
            view.selection().setTimeRange(wanted.range);
        waitUntilIdle(-1);
    }
    // It looks at the tasks only now and then, and may still show one that has ended.
    window.statusBar()->findChild<ProgressStrip*>()->hide();
    QBuffer bytes;
    if (!window.grab().save(&bytes, "PNG")) // Qt gives an empty picture where an allocation fails.
        throw std::bad_alloc();
    return bytes.data().toStdString();
}

} // namespace stepscope::views
