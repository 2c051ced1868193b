#include "core/io/File.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/TinyTraining.h"
#include "views/jobs/Storing.h"
#include "views/session/Settings.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QWindow>

namespace stepscope::test {

class TestSettings : public QObject {
    Q_OBJECT

    using Paths = std::vector<std::filesystem::path>;

    static std::filesystem::path settingsPath()
    {
        // Once, since a QSettings reads the file.
        static const std::filesystem::path kPath = views::toPath(
            QSettings(QSettings::IniFormat, QSettings::UserScope, views::qs("stepscope"), views::qs("settings"))
                .fileName());
        return kPath;
    }

    static void storeSettings(std::string_view text)
    {
        QVERIFY(createPrivateFolder(settingsPath().parent_path()).has_value());
        QVERIFY(writeFileAtomically(settingsPath(), text).has_value());
    }

    static QAction& actionNamed(const QObject& owner, std::string_view text)
    {
        const QList<QAction*> actions = owner.findChildren<QAction*>();
        return **std::ranges::find(actions, views::qs(text), &QAction::text);
    }

private slots:
    void init() { cleanup(); }

    void cleanup()
    {
        views::pendingStores().wait();
        std::filesystem::remove(settingsPath());
        qunsetenv("GTK_THEME");
        views::applyTheme(views::ThemeChoice::Light);
    }

    /// The program wrote this file, and it has every key of version 1. Only its folder names were changed.
    void aFileOfVersion1OpensWhole()
    {
        storeSettings(*readFile(STEPSCOPE_TEST_DATA "/settings-version-1.ini"));
        QVERIFY(views::settingsProblem().isEmpty());
        QCOMPARE(views::MainWindow().size(), QSize(700, 560));
        QVERIFY(views::MainWindow::recentPaths() ==
                (Paths{"/data/profiles/b.json.gz", "/data/profiles/训练 run, 2/a.json.gz"}));

        const WindowFixture app;
        QVERIFY(actionNamed(app.window, "Dark theme").isChecked());
        QVERIFY(actionNamed(app.window, "简体中文").isChecked());

        app.openPage("timeline");
        COMPARE(app.timeline().headerWidth(), 277);
        QVERIFY(app.timeline().colorBy() == views::ColorBy::Role);
        WindowFixture::press(Qt::Key_B);
        const QList<int> heights = app.page().findChild<QSplitter*>()->sizes();
        COMPARE(100 * heights[0] / (heights[0] + heights[1]), 100 * 437 / (437 + 333));

        app.openPage("query");
        const QList<QPushButton*> buttons = app.page().findChildren<QPushButton*>();
        QMenu* history = (*std::ranges::find(buttons, views::qs("History"), &QPushButton::text))->menu();
        emit history->aboutToShow();
        COMPARE(history->actions().at(0)->text().toStdString(), "SELECT 1");
        COMPARE(history->actions().at(1)->text().toStdString(), "SELECT name, \"x\" FROM slices LIMIT 3");

        WindowFixture::press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(app.find<QLineEdit>("File").text().startsWith(views::qs("/data/profiles/")));
    }

    void newerSettingsAreNeitherUsedNorChanged()
    {
        const std::string newer = "[General]\nrecent=/data\nversion=2\n";
        storeSettings(newer);
        QVERIFY(views::settingsProblem().contains(views::fromPath(settingsPath())));
        QVERIFY(views::MainWindow::recentPaths().empty());
        {
            const WindowFixture app;
            actionNamed(app.window, "Dark theme").trigger();
            QVERIFY(views::theme().dark);
        }
        COMPARE(*readFile(settingsPath()), newer);
    }

    void damagedSettingsAreReportedAndKept_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("a heading is cut") << QByteArray("[General]\ntheme=dark\nversion=1\n[timeli");
        QTest::newRow("a line has no value") << QByteArray("[General]\ntheme=dark\nversion=1\n[query]\nhistory\n");
        QTest::newRow("the version is no number") << QByteArray("[General]\ntheme=dark\nversion=x\n");
    }

    void damagedSettingsAreReportedAndKept()
    {
        QFETCH(QByteArray, text);
        storeSettings(text.toStdString());
        QVERIFY(!views::setting("theme").isValid());
        QVERIFY(views::settingsProblem().contains(views::fromPath(settingsPath())));
        views::setSetting("probe", 1);
        views::pendingStores().wait();
        COMPARE(*readFile(settingsPath()), text.toStdString());

        storeSettings("[General]\ntheme=light\n");
        QVERIFY(views::settingsProblem().isEmpty());
        COMPARE(views::setting("theme").toString().toStdString(), "light");
    }

    void aRecentFolderWithAGbkNameOpensAgain()
    {
        const ScratchFolder folder;
        const std::filesystem::path plain = writeTinyTraining(folder);
        const std::filesystem::path gbk = folder.path() / "\xd1\xb5\xc1\xb7\xca\xfd\xbe\xdd";
        std::filesystem::copy(plain, gbk);
        // Qt keeps the values that it wrote, until the file changes.
        const auto readAnew = [] { storeSettings(*readFile(settingsPath()) + "\n"); };
        {
            const WindowFixture app(gbk);
        }
        readAnew();
        QVERIFY(views::MainWindow::recentPaths() == Paths{gbk});
        {
            const WindowFixture app(plain);
        }
        readAnew();
        QVERIFY(views::MainWindow::recentPaths() == (Paths{plain, gbk}));

        WindowFixture app;
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        const auto& list = app.find<QListWidget>("Recent profiles");
        COMPARE(list.item(1)->text().toStdString(), (folder.path() / "训练数据").string());
        WindowFixture::click(*list.viewport(), list.visualItemRect(list.item(1)).center());
        COMPARE(app.takeError(), "");
        QVERIFY(app.session().profile()->run().path.string().starts_with(gbk.string()));
        std::filesystem::remove_all(gbk); // Qt cannot name it.
    }

    void theSystemsThemeIsFollowedOnlyWhereChosen()
    {
        WindowFixture app;
        const auto isDarkAfterChangeTo = [&](const char* desktopTheme) {
            qputenv("GTK_THEME", desktopTheme);
            QEvent change(QEvent::ThemeChange);
            QApplication::sendEvent(app.window.windowHandle(), &change);
            return views::theme().dark;
        };
        QVERIFY(!isDarkAfterChangeTo("Adwaita:dark"));
        actionNamed(app.window, "The system's theme").trigger();
        QVERIFY(!isDarkAfterChangeTo("Adwaita"));
        QVERIFY(isDarkAfterChangeTo("Adwaita:dark"));
    }

    void aChangeOfThemeLooksLikeAStartInIt()
    {
        const auto pictureAfter = [](views::ThemeChoice first) {
            views::applyTheme(first);
            const WindowFixture app;
            app.openPage("steps");
            views::applyTheme(views::ThemeChoice::Dark);
            WindowFixture::settle();
            return app.window.current()->grab().toImage();
        };
        const QImage changed = pictureAfter(views::ThemeChoice::Light);
        QVERIFY(changed.pixelColor(600, 2).lightness() < 60);
        QVERIFY(changed == pictureAfter(views::ThemeChoice::Dark));
    }

    void aBusyDiskDelaysNoCallerAndKeepsTheOrder()
    {
        std::promise<void> disk;
        views::storeInOrder([busy = disk.get_future().share()] {
            busy.wait();
            return Result<>();
        });
        for (const int value : {1, 2, 3})
            views::setSetting("probe", value);
        const bool wasWritten = std::filesystem::exists(settingsPath());
        const int meanwhile = views::setting("probe").toInt();
        disk.set_value();
        QVERIFY(!wasWritten);
        COMPARE(meanwhile, 3);
        views::pendingStores().wait();
        QVERIFY(readFile(settingsPath()).value().find("probe=3\n") != std::string::npos);
    }

    void aDragStoresTheLayoutWhenItPauses()
    {
        const WindowFixture app;
        app.openPage("timeline");
        app.timeline().setHeaderWidth(333);
        QVERIFY(!views::setting("timeline/header_width").isValid());
        QTRY_COMPARE(views::setting("timeline/header_width").toInt(), 333);
    }
};

STEPSCOPE_TEST(TestSettings)

} // namespace stepscope::test

#include "TestSettings.moc"
