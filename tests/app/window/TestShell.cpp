#include "app/window/SideBar.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"
#include "tests/views/SyntheticRuns.h"
#include "tests/views/TinyTraining.h"
#include "views/charts/BarChart.h"
#include "views/charts/LineChart.h"

#include <QAbstractButton>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QScrollBar>

namespace stepscope::test {

/// The side bar, the tabs, and what pages say of small profiles.
class TestShell : public QObject {
    Q_OBJECT

private slots:
    void pagesStandUnderTheirQuestionsAndKeepTheirKeys()
    {
        const WindowFixture app;
        const auto& sidebar = app.find<views::SideBar>();
        std::string texts;
        for (int row = 0; row < 10; ++row)
            texts += sidebar.item(row)->text().toStdString() + '|';
        COMPARE(
            texts,
            "Where time goes|Overview|Timeline|Steps|Idle gaps|Critical path|What runs|Operators|Efficiency|Kernels|");
        QVERIFY(!sidebar.verticalScrollBar()->isVisible());
        app.openPage("path");
        WindowFixture::click(*sidebar.viewport(), sidebar.visualItemRect(sidebar.item(6)).center());
        COMPARE(app.pageKey(), "path");
        WindowFixture::press(Qt::Key_3, Qt::ControlModifier);
        COMPARE(app.pageKey(), "ops");
    }

    void justThePagesWithNothingToShowAreDimmed()
    {
        const OpenTrace open(laggingTrace());
        const std::vector<views::PageEntry> pages = views::pageList();
        std::string dimmed;
        for (std::size_t page = 0; page < pages.size(); ++page) {
            if (!open.app.find<views::SideBar>().isDimmed(page))
                continue;
            dimmed += pages[page].key.toStdString() + ' ';
            open.app.openPage(pages[page].key.toStdString());
            QVERIFY2(!open.app.page().message().isEmpty(), qPrintable(pages[page].key));
        }
        COMPARE(dimmed, "comm memory pipeline tensors gaps ");
    }

    void tabsKeepTheOrderInWhichProfilesWereNamed()
    {
        const ScratchFolder folder;
        folder.write("runs/first/trace.json", laggingTrace());
        folder.write("runs/other/trace.json", gappyTrace());
        WindowFixture app;
        // The first waits for the choice of a run, so the second is ready before it.
        app.window.open(folder.path() / "runs");
        app.window.open(folder.write("second.json", servingTrace()));
        WindowFixture::settle();
        const views::ProfileView* second = app.window.current();
        WindowFixture::click(*app.find<QDialogButtonBox>().button(QDialogButtonBox::Open));
        COMPARE(app.window.profiles().size(), 3);
        QVERIFY(app.window.profiles()[1]->name().contains(QStringLiteral("first")));
        QVERIFY(app.window.profiles()[2] == second && app.window.current() == second);
    }

    void aMeanCountsStepsAndRanksApart()
    {
        const ScratchFolder folder;
        const WindowFixture app(writeTinyTraining(folder, 4));
        app.session().loader().showRanks({0, 1, 2, 3});
        WindowFixture::settle();
        VERIFY_HOLDS(app.find<QAbstractButton>("Step time").accessibleDescription().toStdString(),
                     "mean of 3 steps on 4 ranks");
        app.selection().setSteps(StepRange{2, 2});
        WindowFixture::settle();
        VERIFY_HOLDS(app.find<QAbstractButton>("Step time").accessibleDescription().toStdString(),
                     "one step, mean of 4 ranks");
    }

    void oneCallGetsNoHistogram()
    {
        const OpenTrace open(
            KinetoTrace().kernel("twice", 0, 50).kernel("twice", 60, 70).kernel("once", 200, 30).json());
        open.app.openPage("ops");
        const auto& histogram = open.app.find<views::BarChart>("Durations");
        QVERIFY(!histogram.data().series.empty());
        WindowFixture::clickRow(open.app.find<views::TableView>("Operators"), 1);
        QVERIFY(histogram.data().series.empty());
    }

    void aLevelAboveTheScaleLabelsNoCurve()
    {
        const auto pictureWith = [](std::vector<views::LineMarker> markers) {
            views::LineChart chart(QStringLiteral("Memory"));
            chart.resize(500, 300);
            chart.setData({.series = {views::valuesLine(QStringLiteral("Reserved"), Qt::blue, std::array{10.0, 12.0})},
                           .extent = {0, 2},
                           .markers = std::move(markers)});
            return chart.grab().toImage();
        };
        QVERIFY(pictureWith({{QStringLiteral("Capacity"), {}, 32}}) == pictureWith({}));
        QVERIFY(pictureWith({{QStringLiteral("Capacity"), {}, 11}}) != pictureWith({}));
    }
};

STEPSCOPE_TEST(TestShell)

} // namespace stepscope::test

#include "TestShell.moc"
