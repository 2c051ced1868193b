#include "tests/bench/window/Benchmarks.h"

#include "app/window/MainWindow.h"

#include <QElapsedTimer>

#include <fmt/format.h>

namespace stepscope::bench {
namespace {

/// How long the workers go on after a cancel, at worst. `start` must begin the same work each time.
double longestCancelMs(std::string_view name, const std::function<void()>& start)
{
    constexpr int kMoments = 5;
    QElapsedTimer timer;
    start();
    timer.start();
    views::waitUntilIdle(-1);
    const qint64 wholeMs = timer.elapsed();
    double longestMs = 0;
    for (int moment = 0; moment < kMoments; ++moment) {
        start();
        views::waitUntilIdle(static_cast<int>(wholeMs * (2 * moment + 1) / kMoments / 2));
        timer.start();
        views::finishWorkers();
        longestMs = std::max(longestMs, static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    fmt::print("{:<10} takes {:6.2f} s, and ends at most {:6.1f} ms after a cancel\n", name,
               static_cast<double>(wholeMs) / 1000, longestMs);
    return longestMs;
}

} // namespace

void measureCancels(const Run& run)
{
    views::MainWindow window;
    window.show();
    const auto reopen = [&](const std::shared_ptr<Profile>& profile, const QString& page) {
        window.closeProfile(window.current());
        views::waitUntilIdle(-1);
        views::finishWorkers();
        window.add(profile, {.page = page, .keepsNotes = false});
    };
    // A trace gives that page no work, so this times the load alone.
    double worstMs =
        longestCancelMs("load", [&] { reopen(Profile::open(run, {.useCache = false}), QStringLiteral("tensors")); });

    const auto profile = Profile::open(run, {.useCache = false});
    const Result<RankPtr> rank = profile->load(run.ranks.front().number, {});
    if (!rank)
        throw std::runtime_error(rank.error().text());
    for (const views::PageEntry& page : views::pageList())
        worstMs = std::max(worstMs, longestCancelMs(page.key.toStdString(), [&] { reopen(profile, page.key); }));
    fmt::print("{{\"slices\": {}, \"longest_cancel_ms\": {:.1f}}}\n", (*rank)->sliceCount(), worstMs);
}

} // namespace stepscope::bench
