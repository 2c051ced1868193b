#include "app/window/ExportDialog.h"
#include "core/profile/Discovery.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/SyntheticRuns.h"
#include "views/charts/BarChart.h"
#include "views/session/TermsDialog.h"
#include "views/timeline/DetailsPanel.h"
#include "views/widgets/FigureRow.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>

namespace stepscope::test {
namespace {

void openTermsDialog(const WindowFixture& app)
{
    WindowFixture::click(app.find<QPushButton>("Step marker and communication"));
    if (!QTest::qWaitForWindowActive(&app.find<views::TermsDialog>()))
        qFatal("The dialog did not become active.");
}

void retypeMarker(const WindowFixture& app, std::string_view pattern)
{
    app.find<QLineEdit>("Pattern of the step marker").selectAll();
    WindowFixture::type(pattern);
    WindowFixture::press(Qt::Key_Return);
}

void applyChoiceOfSteps(const WindowFixture& app, std::string_view choice)
{
    openTermsDialog(app);
    WindowFixture::click(app.find<QRadioButton>(choice), {8, 8});
    WindowFixture::press(Qt::Key_Return);
}

const views::Row* rowTitled(const WindowFixture& app, const char* title)
{
    const std::span<const views::Row> rows = app.timeline().scene().visibleRows(false);
    const auto row = std::ranges::find(rows, QLatin1String(title), &views::Row::title);
    return row == rows.end() ? nullptr : &*row;
}

} // namespace

/// The users' jobs that concern what a step is.
class TestStepJobs : public QObject {
    Q_OBJECT

private slots:
    void aLaggingDeviceShowsWithNoAction()
    {
        const OpenTrace run(laggingTrace());
        for (const char* page : {"overview", "steps"}) {
            run.app.openPage(page);
            COMPARE(run.app.figure("Step time"), "1.00 ms");
            COMPARE(run.app.figure("On the host"), "400 µs");
            COMPARE(run.app.figure("Device lag"), "1.50 ms");
            QVERIFY(run.remarksHave("The device runs behind the host"));
            COMPARE(run.app.find<views::BarChart>("Time of each step").data().levels->values.back(), 400'000);
        }
        COMPARE(WindowFixture::cellText(run.app.find<views::TableView>("Steps"), 3, "lag"), "2.40 ms");
    }

    void fittingAStepShowsItsMarkerAndItsWindow()
    {
        const OpenTrace run(laggingTrace());
        run.app.openPage("timeline");
        views::TimelineView& timeline = run.app.timeline();
        const auto fits = [&](TimeNs startUs, TimeNs endUs) {
            return timeline.viewport().view() == views::padded({startUs * 1000, endUs * 1000}, 0.02);
        };
        QVERIFY(rowTitled(run.app, "Launched and waiting") != nullptr);
        const views::Row* markers = rowTitled(run.app, "Steps on the host");
        QVERIFY(markers != nullptr);
        WindowFixture::click(timeline, {static_cast<int>(timeline.scene().scale.pixelOf(2'000'000)),
                                        timeline.scene().topOf(*markers) + 8});
        QVERIFY(fits(1800, 4000));
        const QString details = run.app.find<views::DetailsPanel>().details().plainText();
        QVERIFY2(details.startsWith(u"Step 3") && details.contains(u"Device lag: 1.80 ms"), qPrintable(details));
        WindowFixture::press(Qt::Key_PageDown);
        QVERIFY(fits(2200, 5000));
        WindowFixture::press(Qt::Key_PageUp);
        WindowFixture::press(Qt::Key_PageUp);
        QVERIFY(fits(1400, 3000));
        run.app.openPage("steps");
        WindowFixture::doubleClickRow(run.app.find<views::TableView>("Steps"), 3);
        QVERIFY(fits(2200, 5000));
    }

    void twoActionsReplaceInferredStepsAndKeepNotesAndView()
    {
        const OpenTrace run(unmarkedTrace(true));
        COMPARE(run.app.figure("Step time"), "1.00 ms");
        QVERIFY(run.app.find<QAbstractButton>("Step time").accessibleDescription().contains(u"inferred"));
        QVERIFY(run.remarksHave("inferred: each runs from one Optimizer.step#SGD.step") && !run.remarksHave("--"));
        COMPARE(run.app.find<QPushButton>("Step marker and").text().toStdString(), "Steps are inferred");

        run.app.openPage("timeline");
        run.app.selection().setSteps(StepRange{1, 1});
        WindowFixture::press(Qt::Key_0);
        WindowFixture::press(Qt::Key_M);
        const TimeRange view = run.app.timeline().viewport().view();
        run.chooseInMenuOf("block", "Use as step marker");
        COMPARE(run.app.window.profiles().size(), 1);
        COMPARE(run.app.pageKey(), "timeline");
        COMPARE(run.rank().steps.size(), 10);
        QVERIFY(!run.app.selection().steps());
        QVERIFY(run.app.timeline().viewport().view() == view);
        COMPARE(run.app.session().annotations().notes().size(), 1);
        run.app.openPage("overview");
        QVERIFY(!run.remarksHave("inferred"));
    }

    void aTypedMarkerIsCheckedAndCanBeTakenBack()
    {
        const OpenTrace run(unmarkedTrace(true));
        openTermsDialog(run.app);
        retypeMarker(run.app, "blo(ck");
        QVERIFY(run.app.find<QLabel>("Problem").text().contains(u"no regular expression"));
        retypeMarker(run.app, "nothing");
        QVERIFY(run.app.find<QLabel>("Problem").text().startsWith(u"No slice's name matches"));
        COMPARE(run.rank().steps.size(), 4);
        retypeMarker(run.app, "^blo");
        COMPARE(run.rank().steps.size(), 10);

        applyChoiceOfSteps(run.app, "Only recorded");
        COMPARE(run.rank().steps.size(), 0);
        applyChoiceOfSteps(run.app, "Automatic");
        COMPARE(run.rank().steps.size(), 4);
    }

    void withoutStepsARepeatingNameWaitsToBeAccepted()
    {
        const OpenTrace run(unmarkedTrace(false));
        QVERIFY(run.remarksHave("has no steps") && !run.remarksHave("--"));
        run.app.openPage("advise");
        QVERIFY(run.remarksHave("has no steps") && !run.remarksHave("--"));
        run.app.openPage("steps");
        QVERIFY(run.app.find<QLabel>("Suggested marker").text().contains(u"block"));
        WindowFixture::click(run.app.find<QPushButton>("Use it as the step marker"));
        COMPARE(run.app.find<views::TableView>("Steps").model()->rowCount(), 10);
    }

    void aKernelCountsAsCommunicationAndBack()
    {
        const OpenTrace run(unmarkedTrace(true));
        run.app.openPage("timeline");
        run.chooseInMenuOf("my_exchange", "Count as communication");
        run.app.openPage("overview");
        COMPARE(run.app.figure("Exposed communication"), "100 µs");
        run.app.openPage("timeline");
        run.chooseInMenuOf("my_exchange", "Stop counting as communication");
        QVERIFY(run.app.session().terms() == UserTerms());
    }

    void compareAndExportUseTheChosenMarker()
    {
        OpenTrace run(unmarkedTrace(true));
        const ScratchFolder folder;
        run.app.window.open(folder.write("other.json", unmarkedTrace(false)));
        WindowFixture::settle();
        WindowFixture::press(Qt::Key_Tab, Qt::ControlModifier);
        run.app.openPage("timeline");
        run.chooseInMenuOf("block", "Use as step marker");
        QVERIFY(run.app.window.current() == run.app.window.profiles().front());
        run.app.openPage("compare");
        COMPARE(run.app.find<views::FigureRow>().findChild<QAbstractButton*>()->text().toStdString(), "0 ns");

        run.app.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&run.app.window));
        WindowFixture::press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(QTest::qWaitForWindowActive(&run.app.find<views::ExportDialog>()));
        WindowFixture::type((folder.path() / "export.json").string());
        WindowFixture::press(Qt::Key_Return);
        const auto runs = discoverRuns(folder.path() / "export.json");
        QVERIFY(runs.has_value());
        COMPARE((*Profile::open(runs->front())->load(0, {}))->steps.size(), 10);
    }

    void oneActionShowsPrefillAndDecodeApart()
    {
        const OpenTrace run(servingTrace());
        COMPARE(run.app.figure("Prefill step"), "4.00 ms");
        run.app.openPage("steps");
        COMPARE(run.app.figure("Prefill step"), "4.00 ms");
        COMPARE(run.app.figure("Decode step"), "1.00 ms");
        COMPARE(run.app.figure("Compute"), "3.80 ms");
        const auto& kinds = run.app.find<views::TableView>("Iterations by kind");
        COMPARE(WindowFixture::cellText(kinds, 0, "tokens"), "1,024");
        COMPARE(WindowFixture::cellText(kinds, 1, "count"), "8");
        const auto& chart = run.app.find<views::BarChart>();
        QVERIFY(chart.hoverText(chart.positionOf(5)).contains(u"prefill"));
        QVERIFY(chart.hoverText(chart.positionOf(6)).contains(u"decode"));

        run.app.find<QComboBox>("Kind of iteration").setFocus();
        WindowFixture::press(Qt::Key_End);
        COMPARE(chart.data().categories.size(), 8);
        COMPARE(run.app.figure("Compute"), "800 µs");
        run.app.openPage("path");
        COMPARE(run.app.figure("Recorded step"), "4.00 ms");
    }
};

STEPSCOPE_TEST(TestStepJobs)

} // namespace stepscope::test

#include "TestStepJobs.moc"
