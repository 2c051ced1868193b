#include "tests/bench/window/Benchmarks.h"

#include "views/timeline/TimelineView.h"

#include <QElapsedTimer>

#include <fmt/format.h>

#include <ctime>

namespace stepscope::bench {
namespace {

void openEveryTrack(views::Selection& selection, const views::TimelineView& view)
{
    // Once for the groups, and once for the tracks in them.
    for (int pass = 0; pass < 2; ++pass) {
        TrackChoices choices = selection.trackChoices();
        for (const views::Row& row : view.scene().rows.scrolling)
            choices.collapsed[row.key()] = false;
        selection.setTrackChoices(std::move(choices));
    }
}

/// The start of a slice of the fullest track, so that the deepest zooms have something to show.
TimeNs anchorOf(const Rank& rank, double share)
{
    const Track& fullest =
        *std::ranges::max_element(rank.tracks, {}, [](const Track& track) { return track.slices.size(); });
    return fullest.slices[static_cast<std::size_t>(share * static_cast<double>(fullest.slices.size() - 1))].startNs;
}

} // namespace

void measureFrames(const std::shared_ptr<Profile>& profile)
{
    constexpr int kPlaces = 6;
    constexpr int kPansAtEachZoom = 4;
    constexpr double kZoomStep = 0.6;
    constexpr TimeNs kDeepestNs = 20;
    const int number = profile->rankNumbers().front();
    const Result<RankPtr> rank = profile->load(number, {});
    if (!rank || (*rank)->tracks.empty())
        throw std::runtime_error(rank ? "The profile has no timeline." : rank.error().text());
    views::Selection selection(profile);
    selection.showRanks({number});
    views::TimelineView view(selection);
    view.setFixedSize(1920, 1080);
    view.show();
    views::waitUntilIdle(-1);
    openEveryTrack(selection, view);

    std::vector<double> framesMs;
    std::vector<double> processorMs;
    QElapsedTimer timer;
    const auto paint = [&](TimeRange range) {
        const std::clock_t started = std::clock();
        timer.start();
        view.viewport().move(range);
        view.repaint();
        framesMs.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        processorMs.push_back(1000.0 * static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC);
    };
    const std::int64_t scrollable =
        std::max<std::int64_t>(0, views::Rows::heightOf(view.scene().rows.scrolling) - 1000);
    for (int place = 0; place < kPlaces; ++place) {
        const TimeNs anchorNs = anchorOf(**rank, (place + 0.5) / kPlaces);
        for (TimeRange range = view.viewport().whole(); range.durationNs() > kDeepestNs;
             range = views::zoomed(range, kZoomStep, anchorNs)) {
            for (int pan = 0; pan <= kPansAtEachZoom; ++pan)
                paint(views::panned(range, 0.05 * pan));
        }
        view.scrollBy(static_cast<int>(scrollable / (kPlaces - 1)));
    }

    std::ranges::sort(framesMs);
    std::ranges::sort(processorMs);
    const auto at = [](const std::vector<double>& sorted, std::size_t percent) {
        return sorted[(sorted.size() * percent + 99) / 100 - 1];
    };
    fmt::print("{} frames, the slowest {:.2f} ms; processor time alone: p50 {:.2f} ms, p99 {:.2f} ms\n",
               framesMs.size(), framesMs.back(), at(processorMs, 50), at(processorMs, 99));
    fmt::print("{{\"slices\": {}, \"p50_ms\": {:.2f}, \"p99_ms\": {:.2f}}}\n", (*rank)->sliceCount(), at(framesMs, 50),
               at(framesMs, 99));
}

} // namespace stepscope::bench
