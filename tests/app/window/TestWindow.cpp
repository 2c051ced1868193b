#include "app/language/Language.h"
#include "app/window/CommandPalette.h"
#include "app/window/Pickers.h"
#include "app/window/Snapshot.h"
#include "app/window/WelcomePage.h"
#include "core/profile/Discovery.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/TinyTraining.h"
#include "views/session/Settings.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QAccessible>
#include <QCheckBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

namespace stepscope::test {

class TestWindow : public QObject {
    Q_OBJECT

    static void runCommand(WindowFixture& app, std::string_view words)
    {
        WindowFixture::press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        auto* field = app.find<views::CommandPalette>().findChild<QLineEdit*>();
        QTest::keyClicks(field, views::qs(words));
        QTest::keyClick(field, Qt::Key_Return);
        WindowFixture::settle();
        app.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&app.window));
    }

private slots:
    void eachDeviceOfAFileIsARank()
    {
        const ScratchFolder folder;
        const WindowFixture app(folder.write("t.json", R"([
{"ph":"X","cat":"kernel","name":"a","pid":0,"tid":7,"ts":1,"dur":5},
{"ph":"X","cat":"kernel","name":"b","pid":1,"tid":7,"ts":1,"dur":9}])"));
        QCOMPARE(app.session().profile()->rankNumbers(), (std::vector{0, 1}));
        COMPARE(app.selection().ranks().at(0)->sliceCount(), 1);
    }

    void init() { forgetStoredNotes(); }

    void badInputGetsADialogThatNamesIt()
    {
        const ScratchFolder folder;
        for (const auto& path : {folder.path() / "absent", folder.path(), folder.write("x/<b>.txt", "hello")}) {
            const WindowFixture app(path);
            QVERIFY(app.takeError().find(path.string()) != std::string::npos);
            QVERIFY(app.find<views::WelcomePage>().isVisible());
        }
    }

    void aFolderOfRunsAsksWhichToOpen()
    {
        const ScratchFolder folder;
        for (const char* name : {"first", "second"})
            std::filesystem::rename(writeTinyTraining(folder), folder.path() / name);
        const WindowFixture app(folder.path());
        auto& runs = app.find<QListWidget>("Runs");
        COMPARE(runs.count(), 2);
        WindowFixture::doubleClick(*runs.viewport(), runs.visualItemRect(runs.item(1)).center());
        QVERIFY(app.window.current()->name().contains(QStringLiteral("second")));
    }

    void dropsOpenBesideAndRecentOnesOpenAgain()
    {
        const ScratchFolder folder;
        const QString path = views::fromPath(writeTinyTraining(folder));
        WindowFixture app;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(QPointF(50, 50), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&app.window, &enter);
        QApplication::sendEvent(&app.window, &drop);
        WindowFixture::settle();
        COMPARE(app.session().navigator().neighbours().size(), 1);
        COMPARE(app.figure("Step time"), "1.33 ms");
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        auto& recent = app.find<QListWidget>("Recent");
        QCOMPARE(recent.item(0)->text(), path);
        WindowFixture::click(*recent.viewport(), recent.visualItemRect(recent.item(0)).center());
        COMPARE(app.figure("Step time"), "1.33 ms");
    }

    void ofAThousandRanksOnlyTheShownLoad()
    {
        auto loads = std::make_shared<std::atomic<int>>();
        Run run{.name = "cluster"};
        for (int number = 0; number < 1000; ++number) {
            run.ranks.push_back({number, "test", {}, [loads](RankBuilder& builder, const Job&) {
                                     ++*loads;
                                     builder.addSlice(builder.track({.process = "p", .name = "t"}),
                                                      {.startNs = 5,
                                                       .durationNs = 5,
                                                       .label = builder.label({.name = builder.intern("a")})});
                                     return Result<>();
                                 }});
        }
        WindowFixture app;
        app.window.add(Profile::open(std::move(run), {.useCache = false}), {.keepsNotes = false});
        WindowFixture::settle();
        app.openPage("comm");
        COMPARE(loads->load(), 1);
        QMenu* menu = app.find<views::RankPicker>().menu();
        menu->popup({});
        QTest::keyClicks(menu->findChild<QLineEdit*>(), QStringLiteral("0, 998-5000"));
        QTest::keyClick(menu->findChild<QLineEdit*>(), Qt::Key_Return);
        WindowFixture::settle();
        QVERIFY(app.selection().rankNumbers() == (std::vector{0, 998, 999}));
        COMPARE(loads->load(), 3);
    }

    void skewIsShownAndCanBeSwitchedOff()
    {
        const TinyTimeline tiny;
        tiny.app.session().loader().showRanks({0, 1});
        WindowFixture::settle();
        QVERIFY(tiny.app.selection().skewNs(1) == 500'000);
        COMPARE(tiny.app.selection().shiftNs(1), -500'000);
        WindowFixture::click(tiny.app.find<QCheckBox>(), {8, 10});
        COMPARE(tiny.app.selection().shiftNs(1), 0);
        QVERIFY(tiny.app.window.findChild<QToolButton*>(QStringLiteral("clockStatus"))
                    ->text()
                    .contains(QStringLiteral("not corrected")));
    }

    void thePaletteRunsCommandsAndTheSheetListsKeys()
    {
        TinyTimeline tiny;
        runCommand(tiny.app, "step next");
        QVERIFY(tiny.fits(1000, 2000));
        runCommand(tiny.app, "dark");
        QVERIFY(tiny.app.timeline().grab().toImage().pixelColor(600, 3).lightness() < 60);
        runCommand(tiny.app, "light");
        QVERIFY(tiny.app.timeline().grab().toImage().pixelColor(600, 3).lightness() > 200);
        WindowFixture::press(Qt::Key_Question);
        QVERIFY(tiny.app.window.findChild<QDialog*>(QStringLiteral("shortcutSheet"))->isVisible());
    }

    void everyPageFitsASmallScreenAndNamesItsControls()
    {
        const WindowFixture app;
        for (const views::PageEntry& entry : views::pageList()) {
            app.openPage(entry.key.toStdString());
            QVERIFY2(!app.page().findChild<QScrollArea*>()->horizontalScrollBar()->isVisible(), qPrintable(entry.key));
            QVERIFY2(!app.page().parentWidget()->hasHeightForWidth(), qPrintable(entry.key));
            for (QWidget* widget : app.window.findChildren<QWidget*>()) {
                if (!widget->isVisible() || (widget->focusPolicy() & Qt::TabFocus) == 0 ||
                    widget->focusProxy() != nullptr)
                    continue;
                QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                         qPrintable(entry.key + u' ' + QLatin1String(widget->metaObject()->className())));
            }
        }
    }

    void theFirstWindowLeavesRoomForItsFrame()
    {
        views::setSetting("window/geometry", QByteArray());
        const views::MainWindow window;
        QVERIFY(window.height() <= window.screen()->availableSize().height() - 30);
    }

    void theWindowAndItsDiagnosticsTurnChinese()
    {
        WindowFixture app;
        COMPARE(useLanguage("zh_CN"), "zh_CN");
        const auto restore = qScopeGuard([] { useLanguage("en"); });
        app.window.rebuild();
        WindowFixture::settle();
        COMPARE(app.find<QListWidget>("页面").item(2)->text().toStdString(), "时间线");
        COMPARE(msg("Step %1", 3).text(), "迭代 3");
    }

    void snapshotsGiveAPictureOrSayWhyNot()
    {
        const ScratchFolder folder;
        const auto profile = Profile::open(discoverRuns(writeTinyTraining(folder)).value().at(0));
        const auto pictureOf = [&](const char* view) {
            return views::takeSnapshot({.snapshot = {{profile, view, 1280, 720}}});
        };
        QVERIFY(pictureOf("nonsense").error().text().starts_with("There is no view nonsense."));
        QCOMPARE(QImage::fromData(QByteArray::fromStdString(pictureOf("events").value()), "PNG").size(),
                 QSize(1280, 720));
    }

    void aSaveDialogReplacesNoFileOfAProfile()
    {
        WindowFixture app;
        const ScratchFolder folder;
        const auto own = folder.write("a_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv", "Name\n");
        const auto other = folder.write("table.csv", "earlier");
        std::vector<std::filesystem::path> saved;
        views::askSavePath(&app.window, {}, {}, {}, [&](const std::filesystem::path& path) { saved.push_back(path); });
        auto* dialog = app.window.findChild<QFileDialog*>();
        emit dialog->fileSelected(views::fromPath(other));
        emit dialog->fileSelected(views::fromPath(own));
        dialog->reject();
        QVERIFY(saved == std::vector{other});
        QVERIFY(app.takeError().ends_with("Choose another name."));
    }
};

STEPSCOPE_TEST(TestWindow)

} // namespace stepscope::test

#include "TestWindow.moc"
