#include "views/timeline/TablePanels.h"

#include "core/analysis/inspect/AreaSummary.h"
#include "core/analysis/inspect/Search.h"
#include "core/base/Units.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QToolButton>

namespace stepscope::views {

AreaPanel::AreaPanel(Session& session)
    : TableView(tr("Area"), &session), m_owner(session), m_task(tr("Summing the area"))
{
    setFlat();
    QToolButton* limit = linkButton(tr("Limit all pages to it"));
    limit->setToolTip(tr("The other pages then cover only the area's time, on all tracks."));
    m_limit = limit;
    header()->insertWidget(1, limit);
    connect(limit, &QToolButton::clicked, this,
            [&session] { session.selection().setTimeRange(session.selection().pickedRange()); });
    for (const auto signal : {&Selection::areaChanged, &Selection::scopeChanged})
        connect(&session.selection(), signal, this, &AreaPanel::load);
    connect(&m_task, &Task::gaveUp, this, [this] {
        m_shownArea.reset();
        showNothing(tr("The area was not summed"));
    });
    connect(&session.selection(), &Selection::ranksChanged, this, [this] {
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
    const Selection& selection = m_owner.selection();
    Scope area{.shiftsNs = selection.scope().shiftsNs};
    if (selection.area()) {
        area.time = selection.area()->range;
        area.tracks = selection.area()->tracks;
    }
    m_limit->setVisible(area.time && area.time != selection.timeRange());
    if (!isVisible() || std::exchange(m_shownArea, area) == area)
        return;
    if (!area.time) {
        m_task.cancel();
        showNothing(tr("No area is selected"));
        return;
    }
    m_task.run([ranks = selection.ranks(), area](const Job& job) { return summarizeArea(ranks, area, job); },
               [this, area](AreaSummary summary) {
                   const TimeNs durationNs = area.time->durationNs();
                   const QString length =
                       QStringLiteral("%1 (%2)").arg(durationText(durationNs), qs(formatExactDuration(durationNs)));
                   setTitle(summary.workCount == 0
                                ? tr("%1 · no operator, call or task ran").arg(length)
                                : tr("%1 · work: wall time %2, self time %3")
                                      .arg(length, durationText(summary.wallNs), durationText(summary.selfNs)));
                   setEmptyText(tr("No slice lies in this area."));
                   setTable(std::move(summary.byName));
               });
}

MatchesPanel::MatchesPanel(Session& session) : TableView(tr("Matches"), &session)
{
    setFlat();
    connect(&session.overlays(), &Overlays::highlightChanged, this, [this, &session] { load(session); });
    connect(this, &TableView::rowSelected, this,
            [this, &session](std::size_t row) { session.navigator().showOnTimeline(*table().target(row)); });
    connect(&session.selection(), &Selection::sliceChanged, this, [this, &session] { followSlice(session); });
    connect(this, &TableView::shown, this, [this, &session] { followSlice(session); });
    load(session);
}

void MatchesPanel::followSlice(const Session& session)
{
    if (!session.selection().slice() || !session.overlays().highlight())
        return;
    std::size_t before = 0;
    for (const SliceSet& set : session.overlays().highlight()->slices) {
        const auto found = std::ranges::equal_range(set.ids(), session.selection().slice()->id);
        if (set.rank().number == session.selection().slice()->rank && !found.empty())
            selectRow(before + (found.begin() - set.ids().begin()));
        before += set.ids().size();
    }
}

void MatchesPanel::load(const Session& session)
{
    // More rows stay in the order of their tracks until the user sorts them.
    constexpr std::size_t kMostSortedAtOnce = 1'000'000;
    const std::shared_ptr<const Highlight>& highlight = session.overlays().highlight();
    setTitle(highlight ? highlight->title : tr("Matches"));
    setEmptyText(highlight ? tr("No match") : tr("Press Ctrl+F to search names and arguments."));
    Table matches = highlight ? sliceSetTable({highlight, &highlight->slices}) : Table();
    model()->sortBy(matches.rowCount <= kMostSortedAtOnce ? "start_ns" : "", Qt::AscendingOrder);
    setHiddenColumns({session.selection().ranks().size() == 1 ? "rank" : ""});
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
