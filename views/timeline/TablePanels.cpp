#include "views/timeline/TablePanels.h"

#include "core/analysis/inspect/AreaSummary.h"
#include "core/analysis/inspect/Search.h"
#include "core/base/Units.h"
#include "views/common/QtText.h"

namespace stepscope::views {

AreaPanel::AreaPanel(Selection& selection)
    : TableView(tr("Area"), &selection), m_owner(selection), m_task(tr("Summing the area"))
{
    setFlat();
    connect(&selection, &Selection::scopeChanged, this, &AreaPanel::load);
    connect(&m_task, &Task::gaveUp, this, [this] {
        m_shownArea.reset();
        showNothing(tr("The area was not summed"));
    });
    connect(&selection, &Selection::ranksChanged, this, [this] {
        m_shownArea.reset();
        load();
    });
}

void AreaPanel::showEvent(QShowEvent* event)
{
    TableView::showEvent(event);
    load();
}

void AreaPanel::showNothing(const QString& title)
{
    setTitle(title);
    setEmptyText(tr("Drag over tracks, or along the ruler for all tracks. The ends snap to the edges of slices."));
    setTable({});
}

void AreaPanel::load()
{
    const Scope area{.time = m_owner.timeRange(), .shiftsNs = m_owner.scope().shiftsNs, .tracks = m_owner.areaTracks()};
    if (!isVisible() || std::exchange(m_shownArea, area) == area)
        return;
    if (!area.time) {
        m_task.cancel();
        showNothing(tr("No area is selected"));
        return;
    }
    m_task.run([ranks = m_owner.ranks(), area](const Job& job) { return summarizeArea(ranks, area, job); },
               [this, area](AreaSummary summary) {
                   const TimeNs durationNs = area.time->durationNs();
                   setTitle(tr("%1 (%2) · slices: %3 · their total: %4 · within the area: %5")
                                .arg(durationText(durationNs), qs(formatExactDuration(durationNs)),
                                     countText(summary.count), durationText(summary.totalNs),
                                     durationText(summary.insideNs)));
                   setEmptyText(tr("No slice lies in this area."));
                   setTable(std::move(summary.byName));
               });
}

MatchesPanel::MatchesPanel(Selection& selection) : TableView(tr("Matches"), &selection)
{
    setFlat();
    setEmptyText(tr("Press Ctrl+F to search names and arguments."));
    connect(&selection, &Selection::highlightChanged, this, [this, &selection] { load(selection); });
    connect(this, &TableView::rowSelected, this,
            [this, &selection](std::size_t row) { selection.showOnTimeline(*table().target(row)); });
    connect(&selection, &Selection::sliceChanged, this, [this, &selection] { followSlice(selection); });
    connect(this, &TableView::shown, this, [this, &selection] { followSlice(selection); });
    load(selection);
}

void MatchesPanel::followSlice(const Selection& selection)
{
    if (!selection.slice() || !selection.highlight())
        return;
    std::size_t before = 0;
    for (const SliceSet& set : selection.highlight()->slices) {
        const auto found = std::ranges::equal_range(set.ids(), selection.slice()->id);
        if (set.rank().number == selection.slice()->rank && !found.empty())
            selectRow(before + (found.begin() - set.ids().begin()));
        before += set.ids().size();
    }
}

void MatchesPanel::load(const Selection& selection)
{
    // More rows stay in the order of their tracks until the user sorts them.
    constexpr std::size_t kMostSortedAtOnce = 1'000'000;
    const std::shared_ptr<const Highlight>& highlight = selection.highlight();
    setTitle(highlight ? highlight->title : tr("Matches"));
    Table matches = highlight ? sliceSetTable({highlight, &highlight->slices}) : Table();
    model()->sortBy(matches.rowCount <= kMostSortedAtOnce ? "start_ns" : "", Qt::AscendingOrder);
    setHiddenColumns({selection.ranks().size() == 1 ? "rank" : ""});
    setTable(std::move(matches));
}

Table clocksTable(const Selection& selection)
{
    using RankClock = std::pair<int, Clock>;
    std::vector<RankClock> clocks;
    for (const RankPtr& rank : selection.ranks()) {
        for (const Clock& clock : rank->clocks)
            clocks.emplace_back(rank->number, clock);
        if (const std::optional<TimeNs> skewNs = selection.skewNs(rank->number)) {
            clocks.push_back(
                {rank->number,
                 {msg("between ranks").text(), -*skewNs, msg("Estimated from the ends of matching collectives.")}});
        }
    }
    return TableOf(std::move(clocks))
        .add("rank", msg("Rank"), CellKind::Number, &RankClock::first)
        .add("name", msg("Clock"), CellKind::Text, [](const RankClock& row) { return row.second.name; })
        .add("offset", msg("Offset"), CellKind::Text,
             [](const RankClock& row) {
                 return row.second.offsetNs ? formatExactDuration(*row.second.offsetNs) : msg("unaligned").text();
             })
        .add("basis", msg("Basis"), CellKind::Text, [](const RankClock& row) { return row.second.basis; })
        .build();
}

} // namespace stepscope::views
