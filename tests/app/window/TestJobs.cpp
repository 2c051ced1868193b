#include "app/window/ExportDialog.h"
#include "core/analysis/advice/Advice.h"
#include "core/io/File.h"
#include "core/profile/Discovery.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/TinyTraining.h"
#include "views/charts/BarChart.h"
#include "views/timeline/DetailsPanel.h"
#include "views/timeline/TablePanels.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QPushButton>

namespace stepscope::test {

/// The users' jobs, each in the few actions that the guide promises.
class TestJobs : public QObject {
    Q_OBJECT

private slots:
    void overviewSaysWhatFillsAStep()
    {
        const ScratchFolder folder;
        const WindowFixture app(writeTinyTraining(folder));
        COMPARE(app.pageKey(), "overview");
        COMPARE(app.figure("Step time"), "1.33 ms");
        COMPARE(app.figure("Compute"), "483 µs");
        COMPARE(app.figure("Exposed communication"), "200 µs");
        COMPARE(app.figure("Idle"), "650 µs");
        COMPARE(app.figure("Device operators"), "9");
    }

    void oneClickZoomsToTheSlowestStep()
    {
        const TinyTimeline tiny;
        tiny.app.openPage("overview");
        WindowFixture::click(tiny.app.find<QAbstractButton>("Slowest step"));
        COMPARE(tiny.app.pageKey(), "timeline");
        QVERIFY(tiny.fits(2000, 4000));
    }

    void fourActionsReachTheSlowestCallOfTheCostliestOperator()
    {
        const TinyTimeline tiny;
        tiny.app.openPage("ops");
        auto& table = tiny.app.find<views::TableView>("Operators");
        COMPARE(WindowFixture::cellText(table, 0, "name"), "aten::mm");
        COMPARE(WindowFixture::cellText(table, 0, "total_ns"), "1.30 ms");
        WindowFixture::doubleClickRow(table, 0);
        QVERIFY(WindowFixture::cellText(table, 0, "input_shapes").find("64") != std::string::npos);
        WindowFixture::doubleClickRow(table, 0);
        COMPARE(table.model()->rowCount(), 1);
        WindowFixture::doubleClickRow(table, 0);
        COMPARE(tiny.app.pageKey(), "timeline");
        QVERIFY(tiny.app.selection().slice() == tiny.slice("gemm", 1));
    }

    void twoActionsLeadFromAKernelToItsOperatorAndSourceLine()
    {
        const TinyTimeline tiny;
        WindowFixture::click(tiny.app.timeline(), tiny.pointOn("gemm", 1));
        const auto& details = tiny.app.find<views::DetailsPanel>().details();
        QVERIFY(details.plainText().contains(QStringLiteral("Launch latency: 70.0 µs")));
        COMPARE(tiny.app.timeline().links().arrows.size(), 2);
        WindowFixture::press(Qt::Key_BracketLeft);
        QVERIFY(tiny.app.selection().slice() == tiny.slice("aten::mm", 1));
        QVERIFY(details.plainText().contains(QStringLiteral("Source line: train.py(12): forward")));
        QVERIFY(details.plainText().contains(QStringLiteral("Self time: 50.0 µs")));
        WindowFixture::press(Qt::Key_BracketRight);
        QVERIFY(tiny.app.selection().slice() == tiny.slice("gemm", 1));
    }

    void twoDragsMeasureAGapAndSumTwoStreams()
    {
        const TinyTimeline tiny;
        const int y = tiny.pointOn("gemm").y();
        WindowFixture::drag(tiny.app.timeline(), {tiny.xOf(2800) + 3, y}, {tiny.xOf(2900) - 3, y});
        QVERIFY(tiny.app.selection().area()->range == (TimeRange{2'800'000, 2'900'000}));
        auto& area = tiny.app.find<views::AreaPanel>();
        QVERIFY(area.title().startsWith(QStringLiteral("100 µs (100,000 ns) · no operator, call or task ran")));

        const int lower = tiny.pointOn("ncclKernel_AllReduce").y();
        WindowFixture::drag(tiny.app.timeline(), {tiny.xOf(2050), tiny.pointOn("gemm").y()}, {tiny.xOf(3990), lower});
        QVERIFY2(area.title().contains(QStringLiteral("wall time 950 µs, self time 950 µs")), qPrintable(area.title()));
        COMPARE(WindowFixture::cellText(area, 1, "name"), "ncclKernel_AllReduce");
    }

    void twoActionsShowTheStragglerBesideARankThatWaits()
    {
        const TinyTimeline tiny;
        tiny.app.openPage("comm");
        COMPARE(tiny.app.figure("Waited for most"), "Rank 1");
        COMPARE(WindowFixture::cellText(tiny.app.find<views::TableView>("Stragglers"), 0, "caused_wait_ns"), "300 µs");
        WindowFixture::click(tiny.app.find<QAbstractButton>("Waited for most"));
        COMPARE(tiny.app.pageKey(), "timeline");
        QVERIFY(tiny.app.selection().rankNumbers() == (std::vector{0, 1}));
        COMPARE(tiny.app.selectedName(), "ncclKernel_AllReduce");
        COMPARE(tiny.app.timeline().scene().rows.pinned.size(), 2);
        WindowFixture::press(Qt::Key_BracketRight);
        COMPARE(tiny.app.selection().slice()->rank, 1);
    }

    void fourActionsMarkARangeAndExportItsSteps()
    {
        const TinyTimeline tiny;
        WindowFixture::drag(tiny.app.timeline(), {tiny.xOf(2200), 25}, {tiny.xOf(3000), 25});
        WindowFixture::press(Qt::Key_M);
        WindowFixture::type("look here");
        // The field claims the key, as text fields do on X11.
        struct Claimer : QObject {
            bool eventFilter(QObject* /*watched*/, QEvent* event) override
            {
                if (event->type() == QEvent::ShortcutOverride)
                    event->accept();
                return event->type() == QEvent::ShortcutOverride;
            }
        } claimer;
        QApplication::focusWidget()->installEventFilter(&claimer);
        WindowFixture::press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(QTest::qWaitForWindowActive(&tiny.app.find<views::ExportDialog>()));
        const std::filesystem::path file = tiny.path.parent_path() / "part.json.gz";
        WindowFixture::type(file.string());
        WindowFixture::press(Qt::Key_Return);

        const auto runs = discoverRuns(file);
        QVERIFY(runs.has_value());
        const RankPtr rank = *Profile::open(runs->front())->load(0, {});
        COMPARE(rank->steps.size(), 1);
        COMPARE(rank->steps.front().number, 2);
        const Track* notes = rank->derivedTrack(TrackKind::Notes);
        QVERIFY(notes != nullptr);
        COMPARE(rank->name(notes->slices.front()), "look here");
    }

    void oneClickLeadsFromTheLargestFindingToItsEvidence()
    {
        const WindowFixture app;
        WindowFixture::click(app.find<QAbstractButton>("Show the evidence"));
        COMPARE(app.pageKey(), "timeline");
        const Advice advice = advise(app.selection().shownRanks(), {}, {});
        COMPARE(app.session().overlays().highlight()->title.toStdString(), advice.findings.front().title.text());
        QVERIFY(app.timeline().viewport().view().overlaps(advice.findings.front().evidence.front().range));
    }

    void gapsAddUpAndThePathEstimates()
    {
        const TinyTimeline tiny;
        tiny.app.openPage("gaps");
        COMPARE(tiny.app.figure("Idle"), "1.95 ms");
        COMPARE(tiny.app.session().overlays().overlayTracks().size(), 1);
        const WindowFixture app;
        app.openPage("path");
        WindowFixture::click(app.find<QPushButton>("Estimate"));
        QVERIFY(std::stod(app.figure("Estimated step")) < std::stod(app.figure("Recorded step")));
    }

    void twoActionsSayWhatMadeARunSlower()
    {
        TinyTimeline tiny;
        const ScratchFolder folder;
        std::string trace = *readFile(tiny.path / "rank0.pt.trace.json");
        trace.replace(trace.find("\"dur\":700"), 9, "\"dur\":400");
        const views::ProfileView* today = tiny.app.window.current();
        tiny.app.window.open(folder.write("yesterday.json", trace));
        WindowFixture::settle();
        WindowFixture::press(Qt::Key_Tab, Qt::ControlModifier);
        QVERIFY(tiny.app.window.current() == today);
        tiny.app.openPage("compare");
        auto& changes = tiny.app.find<views::TableView>("Operators in a step");
        COMPARE(WindowFixture::cellText(changes, 0, "name"), "aten::mm");
        COMPARE(WindowFixture::cellText(changes, 0, "delta_ns"), "100 µs");
        WindowFixture::doubleClickRow(changes, 0);
        const auto timelines = tiny.app.page().findChildren<views::TimelineView*>();
        QVERIFY(timelines.at(0)->isVisible() &&
                timelines.at(0)->viewport().view() == timelines.at(1)->viewport().view());
    }

    void aQueryGivesRowsOrItsError()
    {
        const TinyTimeline tiny;
        tiny.app.openPage("query");
        WindowFixture::press(Qt::Key_A, Qt::ControlModifier);
        WindowFixture::type("select count(*) n from slices where name = 'gemm'");
        WindowFixture::press(Qt::Key_Return, Qt::ControlModifier);
        COMPARE(WindowFixture::cellText(tiny.app.find<views::TableView>(), 0, "n"), "3");
        WindowFixture::type(" and nonsense");
        WindowFixture::press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(tiny.app.find<QLabel>("Problem").text().contains(QStringLiteral("nonsense")));
    }

    void selectingStepsScopesEveryPage()
    {
        const TinyTimeline tiny;
        tiny.app.openPage("steps");
        auto& chart = tiny.app.find<views::BarChart>();
        WindowFixture::drag(*chart.canvas(), chart.positionOf(1), chart.positionOf(2));
        QVERIFY(tiny.app.selection().steps() == (StepRange{2, 3}));
        COMPARE(tiny.app.find<views::TableView>().model()->rowCount(), 2);
        tiny.app.openPage("ops");
        COMPARE(WindowFixture::cellText(tiny.app.find<views::TableView>(), 0, "total_ns"), "1.00 ms");
        WindowFixture::press(Qt::Key_0, Qt::ControlModifier);
        COMPARE(WindowFixture::cellText(tiny.app.find<views::TableView>(), 0, "total_ns"), "1.30 ms");
    }
};

STEPSCOPE_TEST(TestJobs)

} // namespace stepscope::test

#include "TestJobs.moc"
