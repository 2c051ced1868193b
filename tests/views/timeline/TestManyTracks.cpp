#include "tests/support/TestRegistry.h"
#include "tests/views/WindowFixture.h"

#include <QLineEdit>

namespace stepscope::test {

/// With this many tracks, a worker arranges the rows.
class TestManyTracks : public QObject {
    Q_OBJECT

    static constexpr int kTracks = 6000;

    /// Two ranks, with one slice on each track.
    static void openManyTracks(WindowFixture& app)
    {
        const auto fill = [](RankBuilder& builder, const Job&) {
            for (int track = 0; track < kTracks; ++track) {
                builder.addSlice(
                    builder.track({.process = "p", .name = "t" + std::to_string(track), .order = track}),
                    {.startNs = 5, .durationNs = 500, .label = builder.label({.name = builder.intern("a")})});
            }
            return Result<>();
        };
        app.window.add(Profile::open({.name = "wide", .ranks = {{0, "test", {}, fill}, {1, "test", {}, fill}}}),
                       {.page = QStringLiteral("timeline"), .keepsNotes = false});
        WindowFixture::settle();
    }

    static bool isInSight(const WindowFixture& app, SliceRef slice)
    {
        const std::optional<QRectF> rect = app.timeline().scene().rectOf(slice);
        return rect && app.timeline().rect().contains(rect->center().toPoint());
    }

private slots:
    void aTargetIsReachedThroughAFilterAndOnAnotherRank()
    {
        WindowFixture app;
        openManyTracks(app);
        app.find<QLineEdit>("Filter tracks").setText(QStringLiteral("t5999"));
        COMPARE(app.timeline().scene().rows.scrolling.size(), kTracks + 1);
        WindowFixture::settle();
        COMPARE(app.timeline().scene().rows.scrolling.size(), 2);
        for (const int rank : {0, 1}) {
            app.session().navigator().showOnTimeline({rank, {}, SliceId{4000}});
            WindowFixture::settle();
            QVERIFY(isInSight(app, {rank, SliceId{4000}}));
        }
    }

    void movingATrackStoresOnlyThePlacesAboveIt()
    {
        WindowFixture app;
        openManyTracks(app);
        app.timeline().setCurrentRow(app.timeline().scene().rows.scrolling[3]);
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Up, Qt::Key_Up})
            WindowFixture::press(key, Qt::AltModifier);
        std::string titles;
        for (const views::Row& row : std::span(app.timeline().scene().rows.scrolling).subspan(1, 5))
            titles += row.title().toStdString() + ' ';
        COMPARE(titles, "t0 t2 t1 t3 t4 ");
        COMPARE(app.session().annotations().trackChoices().places.size(), 4);
    }
};

STEPSCOPE_TEST(TestManyTracks)

} // namespace stepscope::test

#include "TestManyTracks.moc"
