#include "tests/bench/window/Benchmarks.h"

#include "views/charts/LineChart.h"
#include "views/timeline/TimelineView.h"

#include <QElapsedTimer>

#include <fmt/format.h>

#include <ctime>

namespace stepscope::bench {
namespace {

void openEveryTrack(views::Session& session, const views::TimelineView& view)
{
    // Once for the groups, and once for the tracks in them.
    for (int pass = 0; pass < 2; ++pass) {
        TrackChoices choices = session.annotations().trackChoices();
        for (const views::Row& row : view.scene().rows.scrolling)
            choices.collapsed[row.key()] = false;
        session.annotations().setTrackChoices(std::move(choices));
        views::waitUntilIdle(-1);
    }
}

/// The start of a slice of the fullest track, so that the deepest zooms have something to show.
TimeNs anchorOf(const Rank& rank, double share)
{
    const Track& fullest =
        *std::ranges::max_element(rank.tracks, {}, [](const Track& track) { return track.slices.size(); });
    return fullest.slices[static_cast<std::size_t>(share * static_cast<double>(fullest.slices.size() - 1))].startNs;
}

/// Times the frames of sweeps from a whole range down to nanoseconds.
class Sweeper {
public:
    explicit Sweeper(std::function<void(TimeRange)> paint) : m_paint(std::move(paint)) {}

    void sweep(TimeRange whole, TimeNs anchorNs)
    {
        constexpr int kPansAtEachZoom = 4;
        constexpr double kZoomStep = 0.6;
        constexpr TimeNs kDeepestNs = 20;
        for (TimeRange range = whole; range.durationNs() > kDeepestNs;
             range = views::zoomed(range, kZoomStep, anchorNs)) {
            for (int pan = 0; pan <= kPansAtEachZoom; ++pan)
                time(views::panned(range, 0.05 * pan));
        }
    }

    void report(std::string_view counted, std::int64_t count)
    {
        std::ranges::sort(m_framesMs);
        std::ranges::sort(m_processorMs);
        const auto at = [](const std::vector<double>& sorted, std::size_t percent) {
            return sorted[(sorted.size() * percent + 99) / 100 - 1];
        };
        fmt::print("{} frames, the slowest {:.2f} ms; processor time alone: p50 {:.2f} ms, p99 {:.2f} ms\n",
                   m_framesMs.size(), m_framesMs.back(), at(m_processorMs, 50), at(m_processorMs, 99));
        fmt::print("{{\"{}\": {}, \"p50_ms\": {:.2f}, \"p99_ms\": {:.2f}}}\n", counted, count, at(m_framesMs, 50),
                   at(m_framesMs, 99));
    }

private:
    void time(TimeRange range)
    {
        const std::clock_t started = std::clock();
        QElapsedTimer timer;
        timer.start();
        m_paint(range);
        m_framesMs.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        m_processorMs.push_back(1000.0 * static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC);
    }

    std::function<void(TimeRange)> m_paint;
    std::vector<double> m_framesMs;
    std::vector<double> m_processorMs;
};

constexpr int kPlaces = 6;

} // namespace

void measureFrames(const std::shared_ptr<Profile>& profile)
{
    const int number = profile->rankNumbers().front();
    const Result<RankPtr> rank = profile->load(number, {});
    if (!rank || (*rank)->tracks.empty())
        throw std::runtime_error(rank ? "The profile has no timeline." : rank.error().text());
    views::Session session(profile);
    session.loader().showRanks({number});
    views::TimelineView view(session);
    view.setFixedSize(1920, 1080);
    view.show();
    views::waitUntilIdle(-1);
    openEveryTrack(session, view);

    Sweeper sweeper([&](TimeRange range) {
        view.viewport().move(range);
        view.repaint();
    });
    const std::int64_t scrollable =
        std::max<std::int64_t>(0, views::Rows::heightOf(view.scene().rows.scrolling) - 1000);
    for (int place = 0; place < kPlaces; ++place) {
        sweeper.sweep(view.viewport().whole(), anchorOf(**rank, (place + 0.5) / kPlaces));
        view.scrollBy(static_cast<int>(scrollable / (kPlaces - 1)));
    }
    sweeper.report("slices", (*rank)->sliceCount());
}

void measureChartFrames(std::int64_t samples)
{
    constexpr TimeNs kIntervalNs = 1000;
    const auto counter = std::make_shared<Counter>();
    // Noise over the whole height, which is the costliest line to draw.
    for (std::int64_t index = 0; index < samples; ++index)
        counter->samples.push_back(
            {index * kIntervalNs, static_cast<double>(static_cast<std::uint64_t>(index) * 2654435761U % 1000)});
    counter->finish();
    const TimeRange whole{0, samples * kIntervalNs};
    views::LineChart chart(QStringLiteral("synthetic"));
    chart.setFixedSize(1920, 540);
    chart.setData({.series = {views::counterLine(QStringLiteral("noise"), Qt::blue, counter)}, .extent = whole});
    chart.show();
    views::waitUntilIdle(-1);

    Sweeper sweeper([&](TimeRange range) {
        chart.setView(range);
        chart.canvas()->repaint();
    });
    for (int place = 0; place < kPlaces; ++place)
        sweeper.sweep(whole, whole.endNs / (kPlaces + 1) * (place + 1));
    sweeper.report("samples", samples);
}

} // namespace stepscope::bench
