#include "tests/bench/window/Benchmarks.h"

#include "app/window/MainWindow.h"
#include "tests/bench/ProcessStatus.h"
#include "views/session/Page.h"
#include "views/timeline/SearchBox.h"
#include "views/timeline/TablePanels.h"
#include "views/timeline/TimelineView.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

#include <fmt/format.h>

namespace stepscope::bench {
namespace {

/// Finds the longest time between two ticks of a fast timer.
class StallMeter {
public:
    StallMeter()
    {
        m_timer.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_timer, &QTimer::timeout, [this] { tick(); });
        m_timer.start(2);
    }

    /// From `start` until the work that it leads to has ended.
    void measure(std::string_view name, const std::function<void()>& start)
    {
        constexpr int kAfterwardsMs = 300;
        QElapsedTimer whole;
        whole.start();
        m_sinceTick.start();
        m_longestMs = 0;
        start();
        views::waitUntilIdle(-1);
        const double seconds = static_cast<double>(whole.elapsed()) / 1000;
        QEventLoop loop;
        QTimer::singleShot(kAfterwardsMs, &loop, &QEventLoop::quit);
        loop.exec();
        tick();
        fmt::print("{:<10} took {:6.2f} s, longest stall {:6.1f} ms, then {:5.0f} MB resident\n", name, seconds,
                   m_longestMs, statusMegabytes("VmRSS:"));
        m_fields += fmt::format(", \"{}_ms\": {:.1f}", name, m_longestMs);
        m_worstMs = std::max(m_worstMs, m_longestMs);
    }

    void report(std::int64_t slices) const
    {
        fmt::print("{{\"slices\": {}{}, \"longest_stall_ms\": {:.1f}}}\n", slices, m_fields, m_worstMs);
    }

private:
    void tick()
    {
        m_longestMs = std::max(m_longestMs, static_cast<double>(m_sinceTick.nsecsElapsed()) / 1e6);
        m_sinceTick.start();
    }

    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    double m_longestMs = 0;
    double m_worstMs = 0;
    std::string m_fields;
};

} // namespace

void measureStalls(std::shared_ptr<Profile> profile)
{
    views::MainWindow window;
    window.setFixedSize(1920, 1080);
    window.show();
    views::waitUntilIdle(-1);
    StallMeter meter;
    meter.measure("empty", [] {});
    meter.measure("load", [&] { window.add(std::move(profile)); });
    views::ProfileView* view = window.current();
    if (view == nullptr || view->selection().ranks().empty() || view->selection().ranks().front()->tracks.empty())
        throw std::runtime_error("The profile cannot be loaded, or has no timeline.");
    const std::int64_t slices = view->selection().ranks().front()->sliceCount();

    // The path of a whole run is left out of large ones, where its memory would hide the peak of all the rest.
    constexpr std::int64_t kMostSlicesForPath = 20'000'000;
    for (const views::PageEntry& page : views::pageList()) {
        if (page.key != u"path" || slices <= kMostSlicesForPath)
            meter.measure(page.key.toStdString(), [&] { view->openPage(page.key); });
        if (auto* highlight = view->currentPage()->findChild<QPushButton*>(QStringLiteral("highlightPath")))
            meter.measure("highlight", [&] { highlight->click(); });
    }
    view->openPage(QStringLiteral("timeline"));
    auto* filter = view->currentPage()->findChild<views::TimelineView*>()->findChild<QLineEdit*>();
    meter.measure("filter", [&] { filter->setText(QStringLiteral("1")); });
    meter.measure("unfilter", [&] { filter->clear(); });
    meter.measure("search", [&] { view->searchBox().findChild<QLineEdit*>()->setText(QStringLiteral("m")); });
    meter.measure(
        "sort", [&] { view->findChild<views::MatchesPanel*>()->model()->sortBy("duration_ns", Qt::DescendingOrder); });
    meter.measure("area", [&] { view->selection().setArea(views::Area{view->selection().span(), {}}); });
    meter.measure("close", [&] { window.closeProfile(view); });
    meter.report(slices);
}

} // namespace stepscope::bench
