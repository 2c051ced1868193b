#include "app/window/ExportDialog.h"
#include "app/window/Progress.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/TinyTraining.h"
#include "views/compare/CompareSide.h"
#include "views/timeline/TablePanels.h"
#include "views/widgets/QtText.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include <thread>

namespace stepscope::test {

/// Work that is cancelled, fails, or ends after what it was for has changed.
class TestUnfinishedWork : public QObject {
    Q_OBJECT

    using Flag = std::shared_ptr<std::atomic<bool>>;

    /// Its load goes on until it is cancelled, and then sets `ended`.
    static std::shared_ptr<Profile> endlessProfile(const Flag& ended)
    {
        const auto endless = [ended](RankBuilder&, const Job& job) -> Result<> {
            while (!job.isCancelled())
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            *ended = true;
            throw Cancelled();
        };
        return Profile::open({.name = "slow", .ranks = {{0, "test", {}, endless}}});
    }

    /// Rank 0 is a tiny training's, and rank 1 cannot be loaded.
    static std::shared_ptr<Profile> halfBrokenProfile(const TinyTimeline& tiny)
    {
        Run run = tiny.app.session().profile()->run();
        run.ranks[1].import = [](RankBuilder&, const Job&) -> Result<> {
            return failure("one.json", verbatim("Broken."));
        };
        return Profile::open(std::move(run), {.useCache = false});
    }

    static void choose(QComboBox& box, int index)
    {
        box.setCurrentIndex(index);
        emit box.activated(index);
        WindowFixture::settle();
    }

    static void interruptAll()
    {
        for (views::Task* task : std::vector(views::Task::running()))
            task->interrupt();
        WindowFixture::settle();
    }

private slots:
    void cancelEndsTheLoadOfItsOwnTab()
    {
        WindowFixture app;
        const Flag firstEnded = std::make_shared<std::atomic<bool>>();
        const Flag secondEnded = std::make_shared<std::atomic<bool>>();
        const views::ProfileView& first = app.window.add(endlessProfile(firstEnded), {.keepsNotes = false});
        const views::ProfileView& second = app.window.add(endlessProfile(secondEnded), {.keepsNotes = false});
        auto* cancel = second.findChild<views::ProgressStrip*>()->findChild<QToolButton*>();
        QTRY_VERIFY(cancel->isVisible());
        cancel->click();
        QTRY_VERIFY(secondEnded->load());
        QVERIFY(!firstEnded->load());
        QVERIFY(app.window.current() == &first);

        app.find<QToolButton>("Cancel").click();
        QTRY_VERIFY(firstEnded->load());
        COMPARE(app.window.profiles().size(), 1);
    }

    void cancelEndsAnExportAndLeavesNoFile()
    {
        TinyTimeline tiny;
        const Flag ended = std::make_shared<std::atomic<bool>>();
        Run run = tiny.app.session().profile()->run();
        run.ranks[1].import = endlessProfile(ended)->run().ranks[0].import;
        tiny.app.window.add(Profile::open(std::move(run), {.useCache = false}),
                            {.page = QStringLiteral("timeline"), .keepsNotes = false});
        WindowFixture::settle();

        WindowFixture::press(Qt::Key_E, Qt::ControlModifier);
        auto& dialog = tiny.app.find<views::ExportDialog>();
        const ScratchFolder folder;
        tiny.app.find<QLineEdit>("File").setText(views::fromPath(folder.path() / "all.json"));
        dialog.findChildren<QComboBox*>().back()->setCurrentIndex(1);
        dialog.accept();
        auto* cancel = dialog.findChild<views::ProgressStrip*>()->findChild<QToolButton*>();
        QTRY_VERIFY(cancel->isVisible());
        cancel->click();
        QTRY_VERIFY(ended->load());
        QTRY_VERIFY(std::filesystem::is_empty(folder.path()));
        QVERIFY(dialog.isVisible());
    }

    void aCancelledSumOfAnAreaLeavesNoEarlierOne()
    {
        const TinyTimeline tiny;
        tiny.app.selection().setArea(views::Area{{1'000'000, 2'000'000}, {}});
        WindowFixture::settle();
        auto& area = tiny.app.find<views::AreaPanel>();
        QVERIFY(area.model()->rowCount() > 0);
        tiny.app.selection().setArea(views::Area{{2'000'000, 4'000'000}, {}});
        interruptAll();
        COMPARE(area.title().toStdString(), "The area was not summed");
        COMPARE(area.model()->rowCount(), 0);
    }

    void aHighlightOfRanksThatAreGoneIsIgnored()
    {
        const TinyTimeline tiny;
        views::Selection& selection = tiny.app.selection();
        const auto late = std::make_shared<const views::Highlight>(
            views::highlightOf({}, {{0, {}, tiny.slice("gemm").id}}, selection.ranks(), {}));
        tiny.app.session().loader().showRanks({1});
        WindowFixture::settle();
        tiny.app.session().overlays().setHighlight(late);
        WindowFixture::press(Qt::Key_F3);
        QVERIFY(tiny.app.session().overlays().highlight() == nullptr);
    }

    void aTargetWhoseSliceIsGoneLeadsToItsTime()
    {
        const TinyTimeline tiny;
        const Target stale{0, {2'000'000, 4'000'000}, SliceId{1'000'000}};
        tiny.app.session().navigator().showOnTimeline(stale);
        QVERIFY(!tiny.app.selection().slice());
        QVERIFY(tiny.fits(2000, 4000));
        QVERIFY(views::highlightOf({}, {stale}, tiny.app.selection().ranks(), {}).slices.empty());
    }

    void answersOverAllRanksNameThoseLeftOut()
    {
        TinyTimeline tiny;
        tiny.app.window.add(halfBrokenProfile(tiny), {.keepsNotes = false});
        WindowFixture::settle();
        tiny.app.openPage("comm");
        QVERIFY(tiny.app.find<QLabel>("Remarks").text().contains(QStringLiteral("rank 1: one.json: Broken.")));

        WindowFixture::press(Qt::Key_E, Qt::ControlModifier);
        auto& dialog = tiny.app.find<views::ExportDialog>();
        const std::filesystem::path file = tiny.path.parent_path() / "all.json";
        tiny.app.find<QLineEdit>("File").setText(views::fromPath(file));
        dialog.findChildren<QComboBox*>().back()->setCurrentIndex(1);
        dialog.accept();
        WindowFixture::settle();
        QVERIFY(std::filesystem::exists(file));
        QVERIFY(tiny.app.find<QLabel>("Problem").text().contains(QStringLiteral("rank 1: one.json: Broken.")));
    }

    void aSideOfAComparisonFallsBackWhereItsLoadEnds()
    {
        TinyTimeline tiny;
        tiny.app.window.add(halfBrokenProfile(tiny), {.keepsNotes = false});
        WindowFixture::settle();
        tiny.app.openPage("compare");
        auto* side = tiny.app.page().findChildren<views::CompareSide*>().back();
        QComboBox* ranks = side->findChildren<QComboBox*>().at(1);
        choose(*ranks, 1);
        QVERIFY(tiny.app.takeError().ends_with("Broken."));
        COMPARE(ranks->currentText().toStdString(), "Rank 0");

        side->use(endlessProfile(std::make_shared<std::atomic<bool>>()));
        interruptAll();
        QVERIFY(side->isReady());
        QVERIFY(side->session().profile() == tiny.app.session().profile());
    }

    void aComparisonOpensItsBaseWithoutTheCacheWhereAskedTo()
    {
        TinyTimeline tiny;
        tiny.app.window.add(Profile::open(tiny.app.session().profile()->run(), {.useCache = false}),
                            {.keepsNotes = false});
        WindowFixture::settle();
        tiny.app.session().navigator().openPage(QStringLiteral("compare"),
                                                views::fromPath(tiny.path / "rank1.pt.trace.json"));
        WindowFixture::settle();
        const Profile& base = *tiny.app.page().findChild<views::CompareSide*>()->session().profile();
        QVERIFY(base.rankNumbers() == std::vector{1});
        QVERIFY(!base.options().useCache);
    }

    void aClosedProfileIsFreedThoughAComparisonOfferedIt()
    {
        TinyTimeline tiny;
        views::ProfileView* home = tiny.app.window.current();
        views::ProfileView& other = tiny.app.window.add(halfBrokenProfile(tiny), {.keepsNotes = false});
        WindowFixture::settle();
        const std::weak_ptr<Profile> watched = other.session().profile()->shared_from_this();
        home->session().navigator().openPage(QStringLiteral("compare"));
        WindowFixture::settle();
        choose(tiny.app.find<QComboBox>("Base"), 0);
        tiny.app.window.closeProfile(&other);
        WindowFixture::settle();
        QTRY_VERIFY(watched.expired());
    }
};

STEPSCOPE_TEST(TestUnfinishedWork)

} // namespace stepscope::test

#include "TestUnfinishedWork.moc"
