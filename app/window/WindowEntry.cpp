#include "app/WindowEntry.h"

#include "app/language/Language.h"
#include "app/window/MainWindow.h"
#include "app/window/Snapshot.h"
#include "app/window/WindowMenus.h"
#include "views/jobs/Storing.h"
#include "views/jobs/Workers.h"
#include "views/report/TimelinePicture.h"
#include "views/session/Settings.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"

#include <QApplication>
#include <QLoggingCategory>

#include <array>

namespace stepscope {
namespace {

int showWindow(const WindowRequest& request)
{
    views::MainWindow window({.useCache = request.useCache, .encoding = request.encoding, .terms = request.terms});
    window.show();
    const views::OpenOptions options{.rank = request.rank, .steps = request.steps};
    if (request.demo)
        window.openSample(options);
    for (const std::filesystem::path& path : request.paths)
        window.open(path, options);
    if (const QString problem = views::settingsProblem(); !problem.isEmpty())
        views::showError(&window, views::qs(msg("The settings cannot be read.")), problem);
    return QApplication::exec();
}

/// The caller sees the cancellation in its job. The workers must end first.
void drawUnlessCancelled(const WindowRequest::Pictures& pictures)
{
    try {
        views::drawPictures(*pictures.document, pictures.ranks, pictures.job);
    } catch (const Cancelled&) {
        return;
    }
}

} // namespace

int runWindow(const WindowRequest& request, char* programName)
{
    if (request.snapshot || request.pictures) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // A picture has the size that was asked for, whatever suits the user's screen.
        for (const char* name : {"QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"})
            qunsetenv(name);
        // Servers have no runtime folder, and a picture needs none.
        QLoggingCategory::setFilterRules(QStringLiteral("*.warning=false"));
    }
    int count = 1;
    std::array<char*, 2> arguments{programName, nullptr};
    const QApplication application(count, arguments.data());
    QApplication::setApplicationName(QStringLiteral("stepscope"));
    QApplication::setApplicationDisplayName(QStringLiteral("Stepscope"));
    QApplication::setApplicationVersion(QStringLiteral(STEPSCOPE_VERSION));
    if (request.pictures)
        forceLanguage(request.pictures->document->language);
    else
        useLanguage(views::setting("language").toString().toStdString());
    const bool namesTheme = request.snapshot && !request.snapshot->theme.empty();
    views::applyTheme(
        views::themeNamed(namesTheme ? views::qs(request.snapshot->theme) : views::setting("theme").toString()));

    views::workers().start([] {}); // Here a failure to start the first thread still reaches main().
    int status = 0;
    if (request.snapshot)
        request.snapshot->deliver(views::takeSnapshot(request));
    else if (request.pictures)
        drawUnlessCancelled(*request.pictures);
    else
        status = showWindow(request);
    views::pendingStores().wait();
    views::finishWorkers();
    return status;
}

} // namespace stepscope
