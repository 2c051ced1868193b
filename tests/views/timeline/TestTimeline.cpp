#include "tests/support/TestRegistry.h"
#include "tests/views/TinyTraining.h"
#include "views/timeline/DetailsPanel.h"
#include "views/timeline/Minimap.h"
#include "views/timeline/TablePanels.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTextBrowser>

namespace stepscope::test {

class TestTimeline : public QObject {
    Q_OBJECT

    static void turnWheel(QWidget& widget, QPointF position, int eighths, Qt::KeyboardModifiers modifiers)
    {
        QWheelEvent event(position, widget.mapToGlobal(position), {}, {0, eighths}, {}, modifiers, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&widget, &event);
    }

    /// Near the slice's right end, clear of its label.
    static QColor colorOf(const TinyTimeline& tiny, std::string_view name, int index)
    {
        const QRectF rect = *tiny.app.timeline().scene().rectOf(tiny.slice(name, index));
        return tiny.app.timeline().grab().toImage().pixelColor(rect.topRight().toPoint() + QPoint(-5, 2));
    }

    static std::string searchStatus(const TinyTimeline& tiny)
    {
        return tiny.app.window.findChild<QLabel*>(QStringLiteral("searchStatus"))->text().toStdString();
    }

private slots:
    void theWheelZoomsAtTheCursorDownToNanoseconds()
    {
        const TinyTimeline tiny;
        views::TimelineView& timeline = tiny.app.timeline();
        const QPointF cursor(700, 200);
        const TimeNs anchorNs = timeline.scene().scale.timeAt(cursor.x());
        for (int turn = 0; turn < 60; ++turn)
            turnWheel(timeline, cursor, 120, Qt::ControlModifier);
        COMPARE(tiny.view().durationNs(), 10);
        QVERIFY(std::abs(timeline.scene().scale.timeAt(cursor.x()) - anchorNs) < 20);
        const TimeRange before = tiny.view();
        turnWheel(timeline, cursor, -120, Qt::ShiftModifier);
        QVERIFY(tiny.view().startNs > before.startNs);
        WindowFixture::press(Qt::Key_0);
        QVERIFY(tiny.fits(1000, 5000));
    }

    void aPinchZoomsAtTheFingers()
    {
        const TinyTimeline tiny;
        const QPointF fingers(tiny.xOf(4000), 200);
        const TimeNs wholeNs = tiny.view().durationNs();
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, fingers, fingers,
                                  fingers, std::log(2), {});
        QApplication::sendEvent(&tiny.app.timeline(), &pinch);
        COMPARE(tiny.view().durationNs(), wholeNs / 2);
        QVERIFY(std::abs(tiny.xOf(4000) - fingers.x()) <= 1);
    }

    void heldKeysKeepMoving()
    {
        const TinyTimeline tiny;
        const TimeNs wholeNs = tiny.view().durationNs();
        QTest::keyPress(&tiny.app.timeline(), Qt::Key_W);
        QTRY_VERIFY(tiny.view().durationNs() < wholeNs / 4);
        QTest::keyRelease(&tiny.app.timeline(), Qt::Key_W);
        const TimeRange zoomed = tiny.view();
        WindowFixture::press(Qt::Key_D);
        QVERIFY(tiny.view().startNs > zoomed.startNs);
        COMPARE(tiny.view().durationNs(), zoomed.durationNs());
        const TimeRange panned = tiny.view();
        WindowFixture::drag(tiny.app.timeline(), {600, 200}, {700, 200}, Qt::ShiftModifier);
        QVERIFY(tiny.view().startNs < panned.startNs);
    }

    void stepsAndTheHistory()
    {
        const TinyTimeline tiny;
        auto& minimap = tiny.app.find<views::Minimap>();
        const QPoint third(static_cast<int>(minimap.scale().pixelOf(4'500'000)), 8);
        WindowFixture::click(minimap, third);
        QVERIFY(tiny.fits(4000, 5000));
        WindowFixture::press(Qt::Key_PageUp);
        QVERIFY(tiny.fits(2000, 4000));
        WindowFixture::press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(tiny.fits(4000, 5000));
        WindowFixture::press(Qt::Key_Right, Qt::AltModifier);
        QVERIFY(tiny.fits(2000, 4000));
        WindowFixture::click(minimap, third, Qt::ShiftModifier);
        QVERIFY(tiny.app.selection().steps() == (StepRange{3, 3}));
    }

    void keysGoThroughSlicesAndMeasure()
    {
        const TinyTimeline tiny;
        WindowFixture::click(tiny.app.timeline(), tiny.pointOn("gemm"));
        WindowFixture::press(Qt::Key_R);
        WindowFixture::press(Qt::Key_Period);
        COMPARE(tiny.app.selectedName(), "relu");
        WindowFixture::press(Qt::Key_R);
        QVERIFY(tiny.app.selection().area()->range == (TimeRange{1'400'000, 1'500'000}));
        WindowFixture::press(Qt::Key_F);
        QVERIFY(tiny.fits(1400, 1500));
        WindowFixture::press(Qt::Key_Escape);
        QVERIFY(!tiny.app.selection().area());
        WindowFixture::press(Qt::Key_Down);
        WindowFixture::press(Qt::Key_Right);
        COMPARE(tiny.app.selectedName(), "ncclKernel_AllReduce");
    }

    void detailsHoldArgumentsAndOtherCallsAndCanBeCopied()
    {
        const TinyTimeline tiny;
        QVERIFY(views::hoverTextAt(tiny.app.timeline().scene(), tiny.pointOn("gemm"))
                    .startsWith(QStringLiteral("gemm\n300 µs")));
        WindowFixture::click(tiny.app.timeline(), tiny.pointOn("gemm"));
        WindowFixture::click(tiny.app.find<QAbstractButton>("Copy the details"));
        const QString text = QApplication::clipboard()->text();
        for (const char* line : {"note: tag-1", "Step: 1", "Count: 3, of which 1 are slower", "Slowest: 700 µs"})
            QVERIFY2(text.contains(QString::fromUtf8(line)), line);
    }

    void detailsLeadWithWhatPeopleLookForAndEndWithIds()
    {
        const TinyTimeline tiny;
        WindowFixture::click(tiny.app.timeline(), tiny.pointOn("gemm"));
        const views::SliceDetails& details = tiny.app.find<views::DetailsPanel>().details();
        const auto keysOf = [](const views::SliceDetails::Section& section) {
            std::string keys;
            for (const views::SliceDetails::Line& line : section.lines)
                keys += line.key.toStdString() + '|';
            return keys;
        };
        COMPARE(keysOf(details.sections.front()),
                "Duration|Operator|Input shapes|Source line|Runtime call|Launch latency|Queue time|");
        QVERIFY(details.plainText().contains(QStringLiteral("Queue time: 60.0 µs")));
        COMPARE(keysOf(details.sections.back()), "correlation|Timestamp|");
    }

    void thePictureIsCopiedAndSaved()
    {
        const TinyTimeline tiny;
        const QPoint onKernel =
            tiny.app.timeline().scene().rectOf(tiny.slice("gemm"))->topRight().toPoint() + QPoint(-5, 2);
        WindowFixture::chooseInMenu(tiny.app.timeline(), tiny.headerOf("Idle"), "Copy the timeline as a picture");
        const QImage copied = QApplication::clipboard()->image();
        COMPARE(copied.width(), 2 * tiny.app.timeline().scene().size.width());
        QCOMPARE(copied.pixelColor(2 * onKernel), views::colors::ofName("gemm"));

        WindowFixture::chooseInMenu(tiny.app.timeline(), tiny.headerOf("Idle"), "Save the timeline as a picture…");
        const ScratchFolder folder;
        QVERIFY(QTest::qWaitForWindowActive(&tiny.app.find<QFileDialog>()));
        WindowFixture::press(Qt::Key_A, Qt::ControlModifier);
        WindowFixture::type((folder.path() / "t").string());
        WindowFixture::press(Qt::Key_Return);
        QImage saved(views::fromPath(folder.path() / "t.png"));
        saved.setDevicePixelRatio(copied.devicePixelRatio());
        QVERIFY(saved == copied);
    }

    void namesStayTextInTheDetails()
    {
        const ScratchFolder folder;
        const WindowFixture app(folder.write(
            "t.json", R"([{"ph":"X","name":"<b>a","pid":1,"tid":1,"ts":1,"dur":9,"args":{"<i>k":"<img src=x>%1"}}])"));
        app.session().navigator().showOnTimeline({0, {}, app.selection().ranks().front()->tracks.back().firstSlice});
        WindowFixture::settle();
        const QString shown = app.find<QTextBrowser>().toPlainText();
        QVERIFY(shown.contains(QStringLiteral("<i>k")) && shown.contains(QStringLiteral("<img src=x>%1")));
        QCOMPARE(app.find<views::DetailsPanel>().title(), QStringLiteral("<b>a"));
    }

    void searchCountsStepsThroughAndDimsTheRest()
    {
        const TinyTimeline tiny;
        QCOMPARE(colorOf(tiny, "relu", 0), views::colors::ofName("relu"));
        WindowFixture::press(Qt::Key_Slash);
        WindowFixture::type("GEMM");
        COMPARE(searchStatus(tiny), "3 found");
        COMPARE(tiny.app.find<views::MatchesPanel>().model()->rowCount(), 3);
        tiny.app.timeline().scrollTo(tiny.slice("gemm"));
        QCOMPARE(colorOf(tiny, "gemm", 1), views::colors::ofName("gemm"));
        QVERIFY(colorOf(tiny, "relu", 0).lightness() > views::colors::ofName("relu").lightness() + 20);
        WindowFixture::press(Qt::Key_Return);
        WindowFixture::press(Qt::Key_Return);
        QVERIFY(tiny.app.selection().slice() == tiny.slice("gemm", 1));
        WindowFixture::press(Qt::Key_Return, Qt::ShiftModifier);
        WindowFixture::press(Qt::Key_Return, Qt::ShiftModifier);
        COMPARE(searchStatus(tiny), "3 of 3");
        WindowFixture::press(Qt::Key_Escape);
        QVERIFY(!tiny.app.session().overlays().highlight());
    }

    void searchTakesExpressionsAndArguments()
    {
        const TinyTimeline tiny;
        WindowFixture::press(Qt::Key_F, Qt::ControlModifier);
        WindowFixture::type("tag-[12]");
        WindowFixture::click(tiny.app.find<QAbstractButton>("Regular expression"));
        COMPARE(searchStatus(tiny), "No match");
        WindowFixture::click(tiny.app.find<QAbstractButton>("Search arguments"));
        COMPARE(searchStatus(tiny), "2 found");
        WindowFixture::press(Qt::Key_F, Qt::ControlModifier);
        WindowFixture::type("(");
        COMPARE(searchStatus(tiny), "Invalid expression");
    }

    void tracksAreFilteredMovedHiddenAndCollapsed()
    {
        const TinyTimeline tiny;
        views::TimelineView& timeline = tiny.app.timeline();
        WindowFixture::drag(timeline, tiny.headerOf("stream 9"), tiny.headerOf("stream 7"));
        COMPARE(tiny.rowTitles(), "main|stream 9|stream 7");
        WindowFixture::press(Qt::Key_Down, Qt::AltModifier);
        COMPARE(tiny.rowTitles(), "main|stream 7|stream 9");
        WindowFixture::press(Qt::Key_H);
        COMPARE(tiny.rowTitles(), "main|stream 7");
        WindowFixture::press(Qt::Key_H, Qt::ShiftModifier);
        const int openHeight = tiny.row("main").height;
        WindowFixture::click(timeline, tiny.headerOf("main"));
        QVERIFY(tiny.row("main").height < openHeight);
        WindowFixture::click(tiny.app.find<QLineEdit>("Filter tracks"));
        WindowFixture::type("m 9, mai");
        COMPARE(tiny.rowTitles(), "main|stream 9");
        tiny.app.session().navigator().showOnTimeline({0, {}, tiny.slice("gemm").id});
        COMPARE(tiny.rowTitles(), "main|stream 7|stream 9");
    }

    void overlaysAndHighlightsOfOtherPagesShow()
    {
        const TinyTimeline tiny;
        std::vector<views::OverlayTrack> tracks;
        tracks.push_back({0, QStringLiteral("Causes"), {{QStringLiteral("host"), Qt::red}}, {}});
        tracks.back().add({{3'000'000, 3'700'000}, 0, tiny.slice("relu").id});
        tiny.app.session().overlays().setOverlayTracks(QStringLiteral("test"), std::move(tracks));
        const QPoint point(tiny.xOf(3600), tiny.headerOf("Causes").y());
        QCOMPARE(tiny.app.timeline().grab().toImage().pixelColor(point), QColor(Qt::red));
        WindowFixture::click(tiny.app.timeline(), point);
        COMPARE(tiny.app.selectedName(), "relu");
        tiny.app.session().overlays().setHighlight(
            QStringLiteral("path"), std::make_shared<std::vector<Target>>(
                                        std::vector<Target>{{0, {}, tiny.slice("gemm").id}, {0, {1, 5}}, {0, {3, 9}}}));
        WindowFixture::settle();
        COMPARE(sliceCountOf(tiny.app.session().overlays().highlight()->slices), 1);
        QVERIFY(tiny.app.session().overlays().highlight()->bands.at(0) == (std::vector<TimeRange>{{1, 9}}));
    }

    void extremeTimesAndThousandsOfTracksPaint()
    {
        std::string trace = R"([{"ph":"X","name":"last","pid":1,"tid":0,"ts":4611686018427000,"dur":300})";
        for (int track = 1; track <= 3000; ++track)
            trace += R"(,{"ph":"X","name":"first","pid":1,"ts":-4611686018427000,"dur":1,"tid":)" +
                     std::to_string(track) + "}";
        const ScratchFolder folder;
        const WindowFixture app(folder.write("t.json", trace + "]"));
        app.openPage("timeline");
        QVERIFY(app.timeline().scene().visibleRows(false).size() < 40);
        for (const Qt::Key key :
             {Qt::Key_S, Qt::Key_D, Qt::Key_A, Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_F}) {
            WindowFixture::press(key);
            app.timeline().repaint();
        }
        COMPARE(app.selectedName(), "last");
        QVERIFY(app.timeline().viewport().view().durationNs() < 400'000);
    }
};

STEPSCOPE_TEST(TestTimeline)

} // namespace stepscope::test

#include "TestTimeline.moc"
