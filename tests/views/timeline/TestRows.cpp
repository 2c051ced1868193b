#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/views/SyntheticRuns.h"
#include "views/timeline/Shares.h"
#include "views/widgets/Theme.h"

#include <QCheckBox>

#include <fmt/format.h>

#include <random>

namespace stepscope::test {

/// Which rows the timeline has, how tall they start, and what they show.
class TestRows : public QObject {
    Q_OBJECT

    /// `depth` nested operators under 30 Python frames, a kernel outside an annotation and one inside, and Kineto's
    /// span.
    static std::string deepTrace(int depth)
    {
        KinetoTrace trace;
        for (int level = 0; level < 30; ++level)
            trace.slice("python_function", fmt::format("a.py({}): f", level), 100, 1, 1000 + level, 900 - 2 * level);
        for (int level = 0; level < depth; ++level)
            trace.op(fmt::format("op{}", level), 1100 + level, 700 - 2 * level);
        trace.launched("outside", 1030, 1040, 200).launched("inside", 1040, 1500, 200);
        trace.slice("gpu_user_annotation", "region", 0, 7, 1400, 400);
        trace.raw(R"({"ph":"X","cat":"Trace","name":"PyTorch Profiler","pid":"Spans","tid":"P","ts":990,"dur":999})");
        return trace.json();
    }

    static std::optional<QRectF> rectOf(const OpenTrace& open, std::string_view name)
    {
        return open.app.timeline().scene().rectOf({0, sliceNamed(open.rank(), name)});
    }

    static bool isReadable(const OpenTrace& open, std::string_view name)
    {
        const views::Row* row = open.app.timeline().scene().rows.find(open.rank(), sliceNamed(open.rank(), name));
        return row != nullptr &&
               std::cmp_less(open.rank().slice(sliceNamed(open.rank(), name)).lane, row->firstLane + row->openLanes());
    }

    /// The share of a row's pixels that have ink, from 0 to 1 by their darkness.
    static double inkOf(views::TimelineView& timeline, const QString& title, const QColor& ink, TimeRange range)
    {
        const views::Scene scene = timeline.scene();
        const views::Row& row = *std::ranges::find(scene.rows.scrolling, title, &views::Row::title);
        const QImage image = timeline.grab().toImage();
        const int blank = views::theme().surface.blue();
        const int top = scene.topOf(row) + views::Row::kPadding;
        double total = 0;
        int count = 0;
        for (auto x = static_cast<int>(scene.scale.pixelOf(range.startNs)); x < scene.scale.pixelOf(range.endNs); ++x) {
            for (int y = top; y < top + scene.rows.laneHeight - 1; ++y, ++count)
                total += static_cast<double>(blank - image.pixelColor(x, y).blue()) / (blank - ink.blue());
        }
        return total / count;
    }

private slots:
    void operatorsGetTheRoomThatTheDeviceLeaves()
    {
        const OpenTrace open(deepTrace(11));
        open.app.openPage("timeline");
        QVERIFY(isReadable(open, "op10"));
        QVERIFY(!isReadable(open, "a.py(29): f"));
        QVERIFY(rectOf(open, "inside")->bottom() < open.app.timeline().height());

        const QRectF before = *rectOf(open, "op2");
        WindowFixture::click(open.app.timeline(), before.center().toPoint());
        COMPARE(open.app.selectedName(), "op2");
        QCOMPARE(*rectOf(open, "op2"), before);
    }

    void aThreadThatIsTooDeepKeepsItsUpperLanesReadable()
    {
        const OpenTrace open(deepTrace(40));
        open.app.openPage("timeline");
        QVERIFY(isReadable(open, "op5") && !isReadable(open, "op39"));
        QVERIFY(rectOf(open, "inside")->bottom() < open.app.timeline().height());
        const QPoint onFifth = rectOf(open, "op5")->center().toPoint();
        WindowFixture::click(open.app.timeline(), onFifth);
        COMPARE(open.app.selectedName(), "op5");
        WindowFixture::click(open.app.timeline(), {80, onFifth.y()});
        QVERIFY(isReadable(open, "op39"));
    }

    void aDoubleClickZoomsThoughItsFirstClickUnfoldsThePanel()
    {
        const OpenTrace open(deepTrace(11));
        open.app.openPage("timeline");
        const QPoint point = open.app.timeline().mapTo(&open.app.window, rectOf(open, "inside")->center().toPoint());
        // Through the window, which gives each click to whatever lies there by then.
        QTest::mouseDClick(open.app.window.windowHandle(), Qt::LeftButton, {}, point);
        WindowFixture::settle();
        QVERIFY(open.app.window.childAt(point) != &open.app.timeline());
        QVERIFY(open.app.timeline().viewport().view() == views::padded({1'500'000, 1'700'000}, 0.02));
    }

    void oneSwitchHidesPythonFrames()
    {
        const OpenTrace open(deepTrace(3));
        open.app.openPage("timeline");
        QVERIFY(rectOf(open, "a.py(0): f").has_value());
        auto& frames = open.app.find<QCheckBox>("Python frames");
        WindowFixture::click(frames, {8, frames.height() / 2});
        QVERIFY(!rectOf(open, "a.py(0): f").has_value());
        QCOMPARE(rectOf(open, "cudaLaunchKernel")->top(), rectOf(open, "op0")->top());

        open.app.session().navigator().showOnTimeline({0, {}, sliceNamed(open.rank(), "a.py(29): f")});
        WindowFixture::settle();
        QVERIFY(frames.isChecked() && isReadable(open, "a.py(29): f"));
    }

    void kernelsKeepTheirLaneAndTheProfilersMarksComeLast()
    {
        const OpenTrace open(deepTrace(1));
        open.app.openPage("timeline");
        QCOMPARE(rectOf(open, "outside")->top(), rectOf(open, "inside")->top());
        QVERIFY(rectOf(open, "region")->bottom() <= rectOf(open, "inside")->top());
        const views::Row& last = open.app.timeline().scene().rows.scrolling.back();
        COMPARE(last.title().toStdString(), "The profiler's own marks");
        open.app.timeline().scrollTo(last);
        WindowFixture::click(open.app.timeline(), {80, open.app.timeline().scene().topOf(last) + 8});
        QVERIFY(open.app.timeline().scene().rows.find(open.rank(), sliceNamed(open.rank(), "PyTorch Profiler")) !=
                nullptr);
    }

    void aTenthOfIdleTimeFillsATenthOfItsRow()
    {
        KinetoTrace trace;
        for (int index = 0; index < 5000; ++index)
            trace.kernel("gemm", 1000 + 10 * index, 9);
        const OpenTrace open(trace.json());
        open.app.openPage("gaps");
        open.app.openPage("timeline");
        const TimeRange range{2'000'000, 50'000'000};
        views::TimelineView& timeline = open.app.timeline();
        QVERIFY(std::abs(inkOf(timeline, QStringLiteral("Idle"), views::colors::kIdle, range) - 0.1) < 0.02);
        const views::OverlayTrack& causes = *open.app.session().overlays().overlayTracks().front();
        QVERIFY(std::abs(inkOf(timeline, causes.title, causes.kinds[causes.ranges[0].kind].color, range) - 0.1) < 0.02);
    }

    void sharesAgreeWithAScan()
    {
        std::mt19937 random(1);
        KinetoTrace trace;
        for (int start = 0; start < 100'000; start += 200)
            trace.kernel("gemm", start + static_cast<double>(random() % 50), 1 + static_cast<double>(random() % 140));
        const RankPtr rank = trace.rank();
        const Track& compute = *rank->derivedTrack(TrackKind::Compute);
        views::OverlayTrack overlay;
        for (const Slice& slice : compute.slices)
            overlay.add({slice.range()});
        for (const TimeNs pixelNs : {1'000, 30'000, 900'000}) {
            const views::TimeScale scale{{777'000, 777'000 + 100 * pixelNs}, 20, 100};
            const std::vector<float> ofTrack = sharesOf(compute, scale);
            const std::vector<float> ofOverlay = sharesOf(overlay, scale);
            for (int x = 0; x < 100; ++x) {
                const TimeRange pixel = TimeRange{0, pixelNs}.shifted(scale.view.startNs + x * pixelNs);
                double share = 0;
                for (const Slice& slice : compute.slices)
                    share += static_cast<double>(slice.range().intersected(pixel).durationNs()) /
                             static_cast<double>(pixelNs);
                QVERIFY(std::abs(ofOverlay[x] - share) < 0.001);
                QVERIFY(std::abs(ofTrack[x] - share) < 0.15); // A run that straddles two pixels is spread evenly.
            }
        }
    }
};

STEPSCOPE_TEST(TestRows)

} // namespace stepscope::test

#include "TestRows.moc"
