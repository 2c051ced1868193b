#include "app/window/NoteKeeper.h"
#include "app/window/ReportDialog.h"
#include "app/window/Snapshot.h"
#include "core/base/Text.h"
#include "core/io/File.h"
#include "core/sample/SampleRun.h"
#include "core/store/NotesFolder.h"
#include "tests/support/Compare.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/TinyTraining.h"
#include "tests/views/WindowFixture.h"
#include "views/session/Settings.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMenuBar>
#include <QPushButton>
#include <QStatusBar>

namespace stepscope::test {
namespace {

/// Clicks File, and then Export report. The dialog proposes a file in `folder`.
void openReportDialog(WindowFixture& app, const std::filesystem::path& folder)
{
    views::setSetting("export/folder", views::fromPath(folder));
    QMenuBar& bar = *app.window.menuBar();
    QAction* file = bar.actions().front();
    WindowFixture::click(bar, bar.actionGeometry(file).center());
    QMenu& menu = *file->menu();
    const QList<QAction*> actions = menu.actions();
    QAction* report = *std::ranges::find(actions, QStringLiteral("Export report…"), &QAction::text);
    WindowFixture::click(menu, menu.actionGeometry(report).center());
}

std::string onlyFileIn(const std::filesystem::path& folder)
{
    const std::vector<std::filesystem::path> files{std::filesystem::directory_iterator(folder), {}};
    return files.size() == 1 ? readFile(files[0]).value() : std::string();
}

std::vector<QImage> picturesIn(std::string_view html)
{
    constexpr std::string_view kStart = "data:image/png;base64,";
    std::vector<QImage> images;
    while (contains(html, kStart)) {
        html.remove_prefix(html.find(kStart) + kStart.size());
        const std::string encoded(html.substr(0, html.find('"')));
        images.push_back(QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(encoded)), "PNG"));
    }
    return images;
}

bool holdsColor(const QImage& image, const QColor& color)
{
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.pixel(x, y) == color.rgb())
                return true;
        }
    }
    return false;
}

} // namespace

class TestReportJob : public QObject {
    Q_OBJECT

private slots:
    void cleanup()
    {
        views::applyTheme(views::ThemeChoice::Light);
        views::setSetting("export/folder", {});
    }

    void giveTheFindingsToAColleague()
    {
        const ScratchFolder folder;
        views::applyTheme(views::ThemeChoice::Dark);
        WindowFixture app;
        const TimeRange step = app.selection().ranks().front()->steps.at(1).range;
        app.session().annotations().setNotes({{"Ask Wei", "Is the loader on NFS?", 0, step}});
        openReportDialog(app, folder.path());
        WindowFixture::click(app.find<QPushButton>("Export"));

        QVERIFY(app.window.statusBar()->currentMessage().startsWith(u"The report was written to"));
        const std::string html = onlyFileIn(folder.path());
        for (const char* text : {"Training waits for input", "<b>Fix</b>", "<h3>Ask Wei</h3>", "Is the loader on NFS?"})
            QVERIFY2(contains(html, text), text);
        // The step, each finding's evidence, and the note.
        const std::vector<QImage> pictures = picturesIn(html);
        QVERIFY(pictures.size() > 3);
        QVERIFY(!holdsColor(pictures.front(), views::colors::kAlert));
        for (const QImage& picture : std::span(pictures).subspan(1, pictures.size() - 2))
            QVERIFY(holdsColor(picture, views::colors::kAlert));
        QVERIFY(pictures.back().pixelColor(4, 4).lightness() > 200);
        QVERIFY(views::theme().dark);
        QCOMPARE(views::NoteKeeper::folder(), notesFolder());
    }

    void anotherOpenProfileIsTheBase()
    {
        const ScratchFolder input;
        const ScratchFolder folder;
        WindowFixture app;
        app.window.open(writeTinyTraining(input));
        WindowFixture::settle();
        app.session().annotations().setNotes({{"Private"}});
        openReportDialog(app, folder.path());
        for (const char* choice : {"Compare with", "Format"})
            QTest::keyClick(&app.find<QComboBox>(choice), Qt::Key_Down);
        WindowFixture::click(app.find<QCheckBox>("Include notes"), {8, 8});
        WindowFixture::click(app.find<QPushButton>("Export"));

        const QString file = app.window.statusBar()->currentMessage().section(QStringLiteral(" to "), 1);
        QVERIFY(file.endsWith(u"-report.md"));
        const std::string text = readFile(views::toPath(file)).value();
        COMPARE(text.find("\n## "), text.find("\n## What changed"));
        QVERIFY(contains(text, "Sample (synthetic)"));
        QVERIFY(!contains(text, "Private"));
        QVERIFY(!QImage(file.chopped(3) + QStringLiteral("-figure-2.png")).isNull());
    }

    void aFailureLeavesTheDialogOpen()
    {
        const ScratchFolder input;
        WindowFixture app(writeTinyTraining(input));
        openReportDialog(app, input.path() / "absent");
        WindowFixture::click(app.find<QPushButton>("Export"));
        QVERIFY(app.find<QLabel>("Problem").text().contains(u"It cannot be written"));
    }

    void aSnapshotShowsItsRanksAndRange()
    {
        const auto profile = Profile::open(sampleRun());
        const TimeRange step = profile->load(0, {}).value()->steps.at(1).range;
        const auto pictureOf = [&](std::vector<int> ranks, std::optional<TimeRange> range) {
            const WindowRequest::Snapshot wanted{
                .profile = profile, .view = "timeline", .ranks = std::move(ranks), .range = range};
            return views::takeSnapshot({.snapshot = wanted}).value();
        };
        const std::string plain = pictureOf({0}, {});
        QVERIFY(pictureOf({}, {}) == plain);
        QVERIFY(pictureOf({0, 1}, {}) != plain);
        QVERIFY(pictureOf({0}, step) != plain);
    }
};

STEPSCOPE_TEST(TestReportJob)

} // namespace stepscope::test

#include "TestReportJob.moc"
