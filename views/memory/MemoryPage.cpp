#include "views/memory/MemoryPage.h"

#include "core/analysis/resources/MemoryReport.h"
#include "core/analysis/shared/Caveats.h"
#include "core/base/Units.h"
#include "views/charts/SeriesPlot.h"
#include "views/memory/LifetimeChart.h"
#include "views/memory/MemoryPanels.h"
#include "views/session/RankChoice.h"
#include "views/tables/TableView.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSplitter>
#include <QTabWidget>
#include <ranges>

namespace stepscope::views {
namespace {

constexpr std::size_t kMostLifetimes = 2000;

QString sizeText(std::optional<std::int64_t> bytes)
{
    return bytes ? qs(formatBytes(*bytes)) : QStringLiteral("–");
}

} // namespace

struct MemoryPage::DeviceMemory {
    std::vector<MemoryPeak> peaks; ///< Of this device's curves.
    std::optional<MemoryPeak> peak;
    std::shared_ptr<const Counter> summed; ///< Where the allocations stand in for a curve.
    MemoryGrowth growth;
    Lifetimes lifetimes;
    std::optional<MemoryMoment> peakAt;
    std::vector<FailedRequest> failures;
    std::optional<SegmentMap> atPeak; ///< Of a snapshot.

    DeviceMemory(const Rank& rank, const std::string& device, const Scope& scope, const Job& job)
        : peaks(memoryPeaks(rank, scope)), peak(devicePeak(rank, device, scope)),
          growth(memoryGrowth(rank, scope, job, device)), peakAt(peakMoment(rank, device, scope)),
          failures(failedRequests(rank, device, scope, job))
    {
        std::erase_if(peaks, [&](const MemoryPeak& one) { return one.series.device != device; });
        if (std::ranges::none_of(peaks, [](const MemoryPeak& one) { return one.series.name == "allocated"; }))
            summed = std::make_shared<Counter>(allocationCurve(rank, device));
        TimeRange span = rank.span.value_or(kAllTime);
        span.endNs += 1;
        if (const MemorySnapshot* snapshot = snapshotOf(rank, device)) {
            span = snapshot->history;
            if (peakAt)
                atPeak = segmentsAt(rank, *peakAt, job);
        }
        lifetimes =
            allocationLifetimes(rank, device, memoryWindow(rank, device, scope).intersected(span), kMostLifetimes, job);
    }
};

MemoryPage::MemoryPage(Session& session)
    : Page(session), m_rankChoice(new RankChoice(session.selection(), [this] { invalidate(); })),
      m_figures(new FigureRow), m_curves(new LineChart(tr("Memory"))), m_lifetimes(new LifetimeChart(*m_curves)),
      m_panels(new MemoryPanels(session, m_lifetimes, this)), m_base(new BaseChoice(session))
{
    toolbar()->addWidget(m_rankChoice);
    m_source = addHidingChoice(toolbar(), tr("Memory of"), [this] { invalidate(); });
    m_component = addHidingChoice(toolbar(), tr("Curves"), [this] { invalidate(); });
    m_holderKind = addHidingChoice(toolbar(), tr("Holders by"), [this] {
        m_hasChosenKind = true;
        showChosen();
    });
    setChoices(m_holderKind, {tr("Operator"), tr("Module"), tr("Stack"), tr("Phase")}); // As in HolderKind.
    toolbar()->addWidget(m_base);
    toolbar()->addStretch();

    // The figures stand above the charts alone, which leaves each table ten rows.
    auto* charts = new QWidget;
    auto* column = new QVBoxLayout(charts);
    column->setContentsMargins({});
    column->setSpacing(kGap);
    column->addWidget(m_figures);
    column->addWidget(splitOf(Qt::Vertical, {{m_curves, 2}, {m_panels->pictures, 3}}), 1);
    QSplitter* tables = splitOf(Qt::Vertical, {{m_panels->holders, 9}, {m_panels->tables, 10}});
    content()->addWidget(splitOf(Qt::Horizontal, {{charts, 11}, {tables, 9}}), 1);

    connect(m_curves, &LineChart::clicked, this, [this](std::int64_t x) { choose(x); });
    connect(m_lifetimes, &LifetimeChart::clicked, this, [this](std::int64_t x) { choose(x); });
    connect(m_base, &BaseChoice::changed, this, [this] {
        // The end of another file is best compared with the end of this one.
        const MemorySnapshot* snapshot = m_rank ? snapshotOf(*m_rank, m_device) : nullptr;
        if (snapshot != nullptr && m_base->base() && m_base->base()->profile)
            choose(snapshot->history.endNs - 1 + m_shiftNs);
        else
            showChosen();
    });
    connect(m_panels->failures, &TableView::rowSelected, this, [this](std::size_t row) {
        if (row < m_failures.size())
            choose(m_failures[row].moment.timeNs + m_shiftNs);
    });
    connect(m_panels, &MemoryPanels::caveatsFound, this, [this](std::vector<Diagnostic> caveats) {
        caveats.insert(caveats.begin(), m_remarks.begin(), m_remarks.end());
        showRemarks(std::move(caveats));
    });
    connect(m_lifetimes, &LifetimeChart::activated, &session.navigator(), &Navigator::showOnTimeline);
}

void MemoryPage::refresh()
{
    showCaveatsOfFiles();
    m_panels->cancel();
    const RankPtr rank = m_rankChoice->rank();
    compute([rank](const Job&) { return memoryDevices(*rank); },
            [this, rank](std::vector<std::string> devices) {
                // A graph's plan says more than the host's curve.
                const bool hasHost = std::erase(devices, "CPU") > 0;
                QStringList sources;
                for (const std::string& device : devices)
                    sources << qs(device);
                for (const GraphMemory& graph : rank->resources.graphs)
                    sources << (graph.id ? tr("Graph %1").arg(*graph.id) : tr("All graphs"));
                if (hasHost)
                    sources << QStringLiteral("CPU");
                setChoices(m_source, sources);
                if (sources.empty()) {
                    setChoices(m_component, {});
                    offerHolders(false);
                    showMessage(tr("This profile has no memory records"), qs(howToRecordMemory()));
                    return;
                }
                const auto graph = static_cast<std::size_t>(m_source->currentIndex()) - devices.size();
                if (m_rank != rank || m_device != m_source->currentText().toStdString())
                    m_base->forgetInstant();
                m_rank = rank;
                m_graph = graph < rank->resources.graphs.size() ? &rank->resources.graphs[graph] : nullptr;
                m_device = m_source->currentText().toStdString();
                offerHolders(m_graph == nullptr);
                if (m_graph != nullptr) {
                    showGraph(*m_graph);
                } else {
                    compute([rank, device = m_device, scope = selection().scope()](
                                const Job& job) { return DeviceMemory(*rank, device, scope, job); },
                            [this](const DeviceMemory& memory) { showDevice(memory); });
                }
            });
}

void MemoryPage::offerHolders(bool offers)
{
    m_holderKind->parentWidget()->setVisible(offers);
    m_base->setVisible(offers);
}

void MemoryPage::plotDevice(const DeviceMemory& memory)
{
    const auto groupOf = [&](const MemorySeries& series) {
        return m_rank->counter(series.counter).info.collapsed ? tr("Driver modules")
               : series.component.empty()                     ? tr("Allocator")
                                                              : qs(series.component);
    };
    QStringList groups;
    if (memory.peak && !memory.summed)
        groups << groupOf(memory.peak->series);
    for (const MemoryPeak& one : memory.peaks)
        groups << groupOf(one.series);
    groups.removeDuplicates();
    setChoices(m_component, groups);

    const bool isAligned = std::ranges::all_of(memory.peaks, &MemoryPeak::isAligned);
    SeriesPlot plot(selection(), m_rank, isAligned ? std::optional<TimeNs>(0) : std::nullopt, CellKind::Bytes);
    std::optional<MemoryPeak> marked;
    if (memory.summed && !memory.summed->samples.empty()) {
        plot.add(tr("Recorded allocations"), memory.summed);
        marked = memory.peak;
    }
    const auto rating = [](const MemoryPeak& one) { return std::pair(one.series.name != "reserved", one.bytes); };
    // From the last, so that the allocated curve lies on top of the active one, which mostly equals it.
    for (const MemoryPeak& one : memory.peaks | std::views::reverse) {
        if (groupOf(one.series) != m_component->currentText())
            continue;
        const Counter& counter = m_rank->counter(one.series.counter);
        if (counter.info.collapsed)
            plot.add(qs(one.series.component), counter);
        else if (one.series.name == "allocated")
            plot.add(tr("Allocated"), counter, colors::series(0));
        else if (one.series.name == "reserved")
            plot.add(tr("Reserved"), counter, colors::series(1));
        else
            plot.add(tr("Active"), counter, colors::series(2));
        if (one.bytes && (!marked || rating(one) >= rating(*marked)))
            marked = one;
    }
    if (marked)
        plot.mark(tr("Peak %1").arg(sizeText(marked->bytes)), marked->atNs, static_cast<double>(*marked->bytes));
    if (const auto capacity = marked ? marked->series.capacityBytes : std::nullopt)
        plot.mark(tr("Capacity %1").arg(sizeText(capacity)), {}, static_cast<double>(*capacity));
    if (!memory.failures.empty())
        plot.mark(tr("Out of memory"), memory.failures.back().moment.timeNs, {});
    m_curves->setTitle(tr("Memory of %1 over time").arg(qs(m_device)));
    plot.showIn(*m_curves, isAligned ? selection().scope().window(*m_rank) : kAllTime);
    m_shiftNs = plot.shiftNs();
    if (const MemorySnapshot* snapshot = snapshotOf(*m_rank, m_device))
        fitAxisTo(*snapshot);
}

void MemoryPage::fitAxisTo(const MemorySnapshot& snapshot)
{
    LineData data = m_curves->data();
    // The last state has a little room, so that it can be clicked.
    data.extent = snapshot.history.shifted(m_shiftNs);
    data.extent.endNs = saturatingAdd(data.extent.endNs, data.extent.durationNs() / 50);
    if (!snapshot.isTimed) {
        data.xKind = CellKind::Number;
        data.xTitle = tr("Event (the snapshot has no times)");
        m_curves->setTitle(tr("Memory of %1 over its events").arg(qs(m_device)));
    }
    m_curves->setData(std::move(data));
}

void MemoryPage::showDevice(const DeviceMemory& memory)
{
    plotDevice(memory);
    m_lifetimes->setLifetimes(memory.lifetimes, m_shiftNs);
    m_panels->kept->setTable(keptMemoryTable(memory.growth.kept));
    m_panels->steps->setTable(stepMemoryTable(memory.growth.steps));
    m_panels->failures->setTable(failedRequestsTable(memory.failures));
    const bool isSnapshot = snapshotOf(*m_rank, m_device) != nullptr;
    m_panels->setContents(
        {.hasSegments = isSnapshot, .hasSteps = !memory.growth.steps.empty(), .hasFailures = !memory.failures.empty()});
    if (!m_hasChosenKind)
        m_holderKind->setCurrentIndex(static_cast<int>(isSnapshot ? HolderKind::Stack : HolderKind::Operator));

    m_peak = memory.peakAt;
    m_failures = memory.failures;
    m_remarks = caveatsOfFiles(*m_rank);
    if (!m_failures.empty())
        m_remarks.push_back(describeFailure(m_failures.back()));
    showFigures(memory);
    if (m_failures.empty())
        choose(m_peak.value_or(MemoryMoment{}).timeNs + m_shiftNs, true);
    else
        choose(m_failures.back().moment.timeNs + m_shiftNs);
}

void MemoryPage::showFigures(const DeviceMemory& memory)
{
    const MemoryPeak peak = memory.peak.value_or(MemoryPeak{});
    const auto showPeak = [this, atNs = peak.atNs.value_or(0)] { choose(atNs + m_shiftNs, true); };
    std::optional<std::int64_t> reservedBytes;
    for (const MemoryPeak& one : memory.peaks) {
        if (one.series.name == "reserved" && one.series.component == peak.series.component)
            reservedBytes = one.bytes;
    }
    std::int64_t keptBytes = 0;
    std::int64_t keptCount = 0;
    for (const KeptMemory& kept : memory.growth.kept) {
        keptBytes = saturatingAdd(keptBytes, kept.bytes);
        keptCount += kept.count;
    }
    const MemoryGrowth& growth = memory.growth;
    Figure rise{tr("Growth"), growth.steps.size() < 3 ? QStringLiteral("–") : tr("None"),
                growth.steps.size() < 3 ? tr("It takes three steps to tell")
                                        : tr("Over %n steps", nullptr, static_cast<int>(growth.steps.size()))};
    if (growth.bytesPerStep) {
        rise.value = tr("%1 a step").arg(sizeText(growth.bytesPerStep));
        rise.color = colors::kAlert;
        if (!growth.kept.empty() && growth.kept.front().steps > 1)
            rise.note = tr("Kept by %1").arg(shortName(growth.kept.front().name));
    }
    if (memory.atPeak && growth.steps.size() < 3) {
        rise = {tr("Free at the peak"), sizeText(memory.atPeak->freeBytes),
                tr("Largest free block: %1").arg(sizeText(memory.atPeak->largestFreeBytes))};
    }
    const auto capacity = peak.series.capacityBytes;
    const QString share =
        capacity > 0 && peak.bytes
            ? tr("%1 of %2")
                  .arg(qs(formatPercent(100.0 * static_cast<double>(*peak.bytes) / static_cast<double>(*capacity))),
                       sizeText(capacity))
            : qs(peak.series.component);
    m_figures->setFigures({{tr("Peak"), sizeText(peak.bytes), share, showPeak},
                           {tr("Most reserved"), sizeText(reservedBytes), tr("Held by the allocator")},
                           rise,
                           {tr("Never released"),
                            sizeText(m_rank->resources.allocations.empty() ? std::nullopt : std::optional(keptBytes)),
                            tr("Allocations: %1").arg(countText(keptCount))}});
}

void MemoryPage::showGraph(const GraphMemory& graph)
{
    setChoices(m_component, {});
    m_panels->setContents({.isGraph = true});
    m_shiftNs = 0;
    const auto peak = peakNode(graph);
    LineData data{.extent = {0, std::ssize(graph.nodes)},
                  .xKind = CellKind::Number,
                  .xTitle = tr("Node"),
                  .unit = CellKind::Bytes};
    if (peak) {
        data.series.push_back(
            counterLine(tr("In use"), colors::series(0), std::shared_ptr<const Counter>(m_rank, &graph.use)));
        data.series.push_back(
            valuesLine(tr("Static"), colors::kIdle, std::array{static_cast<double>(graph.staticBytes)}));
        const double bytes = graph.use.samples[static_cast<std::size_t>(*peak)].value;
        data.markers.push_back({tr("Peak %1").arg(sizeText(roundToInteger(bytes))), peak, bytes});
    }
    if (graph.forwardStart)
        data.markers.push_back({tr("Forward starts"), graph.forwardStart});
    if (graph.backwardEnd)
        data.markers.push_back({tr("Backward ends"), graph.backwardEnd});
    if (graph.capacityBytes)
        data.markers.push_back(
            {tr("Capacity %1").arg(sizeText(graph.capacityBytes)), {}, static_cast<double>(*graph.capacityBytes)});
    m_curves->setTitle(tr("Memory over the execution order"));
    m_curves->setData(std::move(data));
    m_curves->setShaded({});

    const auto showPeak = [this, peak] { choose(peak.value_or(0), true); };
    m_figures->setFigures(
        {{tr("Peak"), sizeText(graph.peakBytes),
          peak ? shortName(m_rank->text(graph.nodes[static_cast<std::size_t>(*peak)])) : QString(), showPeak},
         {tr("Static"), sizeText(graph.staticBytes), tr("Weights and constants")},
         {tr("Capacity"), sizeText(graph.capacityBytes), tr("Of the device")},
         {tr("Nodes"), countText(std::ssize(graph.nodes)),
          tr("Tensors: %1").arg(countText(std::ssize(graph.tensors)))}});
    compute([rank = m_rank, &graph](const Job& job) { return tensorLifetimes(*rank, graph, kMostLifetimes, job); },
            [this](Lifetimes lifetimes) { m_lifetimes->setLifetimes(std::move(lifetimes), 0); });
    showPeak();
}

void MemoryPage::choose(std::int64_t x, bool isPeak)
{
    m_chosenX = x;
    m_isAtPeak = isPeak;
    m_curves->setChosen(x);
    m_lifetimes->setChosen(x);
    showChosen();
}

void MemoryPage::showChosen()
{
    if (m_graph != nullptr) {
        m_panels->showNode(m_rank, *m_graph, m_chosenX,
                           m_isAtPeak ? tr("Alive at the peak") : tr("Alive at node %1").arg(m_chosenX));
        return;
    }
    if (!m_rank)
        return;
    const LineData& axis = m_curves->data();
    const QString when = axis.xKind == CellKind::Number ? tr("event %1").arg(countText(m_chosenX))
                                                        : durationText(m_chosenX - axis.originNs);
    const MemoryMoment moment = m_isAtPeak && m_peak ? *m_peak : MemoryMoment{m_device, m_chosenX - m_shiftNs};
    MemoryPanels::Titles titles{tr("Holders at %1").arg(when), tr("Changes up to %1").arg(when),
                                tr("Alive at %1").arg(when)};
    if (m_isAtPeak)
        titles = {tr("Holders at the peak"), tr("Changes up to the peak"), tr("Alive at the peak")};
    m_base->offerInstant(moment.timeNs, when);
    m_panels->showMoment(m_rank, moment, static_cast<HolderKind>(m_holderKind->currentIndex()), m_base->base(), titles);
}

} // namespace stepscope::views
