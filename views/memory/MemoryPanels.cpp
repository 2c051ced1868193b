#include "views/memory/MemoryPanels.h"

#include "core/analysis/resources/MemoryReport.h"
#include "views/memory/HolderFlame.h"
#include "views/memory/LifetimeChart.h"
#include "views/memory/SegmentChart.h"
#include "views/tables/TableView.h"

#include <QTabWidget>

namespace stepscope::views {

struct MemoryPanels::AtMoment {
    Holdings holdings;
    Table holders;
    Table alive;
    std::shared_ptr<const SegmentMap> map;
    Table segments;

    AtMoment(const Rank& rank, const MemoryMoment& moment, HolderKind kind, const std::optional<MemoryBase>& base,
             const Job& job)
        : holdings(holdersAt(rank, moment, kind, job)),
          holders(base ? holderChangesTable(changesOf(base->holders(rank, moment.device, kind, job), holdings))
                       : holdersTable(holdings.holders)),
          alive(liveAllocationsTable(aliveAt(rank, moment.device, moment.timeNs, job))),
          map(std::make_shared<SegmentMap>(segmentsAt(rank, moment, job))), segments(segmentsTable(map->segments))
    {
    }
};

MemoryPanels::MemoryPanels(Session& session, LifetimeChart* lifetimes, QObject* parent)
    : QObject(parent), pictures(new QTabWidget), tables(new QTabWidget),
      holders(new TableView(tr("Holders"), &session)), kept(new TableView(tr("Never released"), &session)),
      steps(new TableView(tr("After each step"), &session)), failures(new TableView(tr("Out of memory"), &session)),
      m_lifetimes(lifetimes), m_flame(new HolderFlame), m_map(new SegmentChart),
      m_alive(new TableView(tr("Alive"), &session)), m_segments(new TableView(tr("Segments"), &session))
{
    pictures->setAccessibleName(tr("Pictures"));
    pictures->addTab(m_flame, tr("Holders"));
    pictures->addTab(m_map, tr("Segments"));
    pictures->addTab(m_lifetimes, tr("Lifetimes"));
    for (TableView* table : {m_alive, m_segments, failures, kept, steps})
        tables->addTab(table, table->title());
    for (TableView* table : {holders, m_alive, m_segments, failures, kept, steps})
        table->setHiddenColumns({"rank", "device", "graph", "source", "stream"});
    for (QTabWidget* tabs : {pictures, tables})
        tabs->setDocumentMode(true);
    m_alive->setEmptyText(tr("No allocation that the profile records is alive here."));
    kept->setEmptyText(tr("All that was allocated here was released."));

    connect(pictures, &QTabWidget::currentChanged, this, [this] {
        if (pictures->currentWidget() == m_map)
            tables->setCurrentWidget(m_segments);
    });
    connect(tables, &QTabWidget::tabBarClicked, this, [this](int index) {
        if (tables->widget(index) == m_segments)
            pictures->setCurrentWidget(m_map);
    });
    connect(m_map, &SegmentChart::clicked, m_segments, &TableView::selectRow);
    connect(m_segments, &TableView::rowSelected, this, [this](std::size_t row) {
        pictures->setCurrentWidget(m_map);
        m_map->setChosen(row);
    });
}

void MemoryPanels::setContents(Contents contents)
{
    if (std::exchange(m_contents, contents) == contents)
        return;
    const auto offer = [](QTabWidget* tabs, QWidget* tab, bool shows) {
        tabs->setTabVisible(tabs->indexOf(tab), shows);
    };
    offer(pictures, m_flame, !contents.isGraph);
    offer(pictures, m_map, contents.hasSegments);
    offer(tables, m_segments, contents.hasSegments);
    offer(tables, failures, contents.hasFailures);
    offer(tables, kept, !contents.isGraph);
    offer(tables, steps, contents.hasSteps);
    holders->setVisible(!contents.isGraph);
    // A snapshot has stacks to show. The blocks of a trace lead to its timeline.
    pictures->setCurrentWidget(contents.hasSegments ? static_cast<QWidget*>(m_flame) : m_lifetimes);
    tables->setCurrentWidget(contents.hasFailures ? failures : m_alive);
}

void MemoryPanels::showMoment(const RankPtr& rank, const MemoryMoment& moment, HolderKind kind,
                              const std::optional<MemoryBase>& base, const Titles& titles)
{
    m_listing.run([rank, moment, kind, base](const Job& job) { return AtMoment(*rank, moment, kind, base, job); },
                  [this, rank, titles, compares = base.has_value()](AtMoment found) {
                      holders->setTitle(compares ? titles.changes : titles.holders);
                      holders->setEmptyText(compares
                                                ? tr("Nothing has changed. Click the curve to choose another instant.")
                                                : tr("No memory is held here."));
                      holders->setTable(std::move(found.holders));
                      m_flame->setTree(std::move(found.holdings.tree));
                      m_alive->setTitle(titles.alive);
                      m_alive->setTable(std::move(found.alive));
                      m_map->setSegments(rank, std::move(found.map));
                      m_segments->setTable(std::move(found.segments));
                      emit caveatsFound(found.holdings.caveats);
                  });
}

void MemoryPanels::showNode(const RankPtr& rank, const GraphMemory& graph, std::int64_t node, const QString& title)
{
    m_listing.run([rank, &graph, node](const Job&) { return liveTensorsTable(aliveAtNode(*rank, graph, node)); },
                  [this, title](Table table) {
                      m_alive->setTitle(title);
                      m_alive->setTable(std::move(table));
                  });
}

} // namespace stepscope::views
