#include "views/comm/CommPage.h"

#include "core/analysis/communication/CommunicationTables.h"
#include "core/base/Units.h"
#include "views/tables/TableView.h"
#include "views/timeline/Rows.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSplitter>
#include <QTabWidget>
#include <QTableView>
#include <QToolButton>

namespace stepscope::views {

struct CommPage::Found {
    std::shared_ptr<const CommunicationStats> stats;
    CommPictures pictures;
    std::vector<GroupRow> groups;
};

CommPage::CommPage(Session& session)
    : Page(session), m_figures(new FigureRow), m_stragglers(new TableView(tr("Stragglers"), &session)),
      m_byType(new BarChart(tr("Time by type"))), m_byStep(new HeatMap(tr("Ranks by step"))),
      m_linkMap(new HeatMap(tr("Links"))), m_stepMeasure(addMeasureChoice(m_byStep, m_pictures.byStep)),
      m_linkMeasure(addMeasureChoice(m_linkMap, m_linkMeasures)),
      m_collectives(new TableView(tr("Collectives"), &session)),
      m_links(new TableView(tr("Traffic over links"), &session)), m_groups(new TableView(tr("Groups"), &session)),
      m_sizes(new TableView(tr("By kind and size"), &session)), m_groupChip(clearingChip(tr("Group")))
{
    addReachChoice();
    if (!toolbar()->isEmpty())
        toolbar()->addStretch();
    m_stragglers->setActivationShowsTarget(false);
    content()->addWidget(m_figures);

    m_groups->header()->insertWidget(1, m_groupChip);
    m_groupChip->hide();
    m_linkMap->setEmptyText(tr("The profile records no links here."));
    m_links->setEmptyText(tr("The profile records no links here."));
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    for (Card* card : std::initializer_list<Card*>{m_sizes, m_collectives, m_links, m_byStep, m_byType})
        tabs->addTab(card, card->title());
    QSplitter* upper = splitOf(Qt::Horizontal, {{m_groups, 4}, {m_linkMap, 3}});
    QSplitter* lower = splitOf(Qt::Horizontal, {{m_stragglers, 37}, {tabs, 63}});
    content()->addWidget(splitOf(Qt::Vertical, {{upper, 1}, {lower, 1}}), 1);
    setFocusProxy(m_groups);

    connect(m_groups, &TableView::rowSelected, this, [this](std::size_t row) {
        if (row < m_groupIndexes.size())
            showGroup(m_groupIndexes[row]);
    });
    connect(m_groupChip, &QToolButton::clicked, this, [this] {
        m_groups->grid()->clearSelection();
        showGroup({});
    });
    connect(m_stragglers, &TableView::rowActivated, this, [this](std::size_t row) {
        if (row < m_worst.size())
            showStraggler(m_worst[row]);
    });
    connect(m_byStep, &HeatMap::clicked, this, &CommPage::showStep);
}

QComboBox* CommPage::addMeasureChoice(HeatMap* map, const std::vector<HeatData>& measures)
{
    auto* choice = new QComboBox;
    choice->setAccessibleName(tr("Measure"));
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    map->header()->insertWidget(1, choice);
    connect(choice, &QComboBox::activated, this, [map, &measures](int index) { map->setData(measures[index]); });
    return choice;
}

void CommPage::refresh()
{
    const auto find = [ranks = reachedRanks(), scope = selection().scope()](const Job& job) {
        const auto stats = freedOnWorker(std::make_shared<CommunicationStats>(communicationStats(ranks, scope, job)));
        return Found{stats, CommPictures::of(*stats), groupRows(*stats)};
    };
    compute(find, [this](Found found) { display(std::move(found)); });
}

void CommPage::display(Found found)
{
    m_narrowing.cancel();
    m_stats = found.stats;
    std::vector<Diagnostic> diagnostics = m_stats->diagnostics;
    if (m_stats->rows.empty() && m_stats->links.empty()) {
        if (selection().steps() || selection().timeRange()) {
            showMessage(tr("No collective lies in the selection"), textOf(diagnostics));
        } else {
            diagnostics.push_back(
                remarkOf(tr("Collectives appear when a distributed job is profiled with device activities. On Ascend, "
                            "profiler level 1 adds waits and links.")));
            showMessage(tr("This profile records no communication"), textOf(diagnostics));
        }
        return;
    }
    disposeLater(std::exchange(m_pictures, std::move(found.pictures)));
    m_worst = m_stats->stragglers;
    showFigures();
    showRemarks(diagnostics);
    m_byType->setData(m_pictures.byType);
    m_byStep->offerMeasures(*m_stepMeasure, m_pictures.byStep);
    m_stragglers->setVisible(!m_worst.empty());
    const bool passesOn = std::ranges::any_of(m_worst, [](const Straggler& each) { return each.passedOnNs > 0; });
    m_stragglers->setHiddenColumns(
        {std::ranges::all_of(m_worst, &Straggler::isProfiled) ? "profiled" : "", passesOn ? "" : "passed_on_ns"});
    m_stragglers->setTable(stragglersTable(m_worst));
    m_groupIndexes.clear();
    std::ranges::transform(found.groups, std::back_inserter(m_groupIndexes), &GroupRow::groupIndex);
    m_sizes->setHiddenColumns({found.groups.size() == 1 ? "group" : ""});
    m_groups->setTable(groupsTable(std::move(found.groups)));
    showGroup({});
}

void CommPage::showGroup(std::optional<std::size_t> groupIndex)
{
    m_groupChip->setVisible(groupIndex.has_value());
    if (groupIndex)
        setChipText(m_groupChip, qs(m_stats->groups[*groupIndex].title()));
    struct Narrowed {
        LinkPictures pictures;
        Table sizes;
        Table collectives;
        Table links;
    };
    const auto narrow = [stats = m_stats, groupIndex](const Job& /*job*/) {
        const auto isWanted = [&](const auto& row) { return groupIndex.value_or(row.groupIndex) == row.groupIndex; };
        CommunicationStats part{.groups = stats->groups};
        std::ranges::copy_if(stats->rows, std::back_inserter(part.rows), isWanted);
        std::ranges::copy_if(stats->links, std::back_inserter(part.links), isWanted);
        return Narrowed{LinkPictures(part.links, part.groups), sizesTable(sizeRows(part)),
                        collectivesTable(std::move(part.rows), part.groups),
                        linksTable(std::move(part.links), part.groups)};
    };
    m_narrowing.run(narrow, [this](Narrowed narrowed) {
        m_linkMeasures = std::move(narrowed.pictures.measures);
        m_linkMap->setTitle(narrowed.pictures.title);
        m_linkMap->offerMeasures(*m_linkMeasure, m_linkMeasures);
        // It keeps its place while the user goes through the groups.
        m_linkMap->setVisible(!m_stats->links.empty());
        m_sizes->setTable(std::move(narrowed.sizes));
        m_collectives->setTable(std::move(narrowed.collectives));
        m_links->setTable(std::move(narrowed.links));
    });
}

void CommPage::showFigures()
{
    // The pictures also have rows for ranks that were only waited for.
    const auto wasRead = [this](int rank) { return !m_stats->rowsOf(rank).empty(); };
    const auto summed = std::ranges::count_if(m_pictures.ranks, wasRead);
    const QString over = summed > 1 ? tr("summed over %1 ranks").arg(summed) : QString();
    std::vector<Figure> figures{{tr("Communication"), durationText(m_pictures.durationNs),
                                 tr("collectives: %1").arg(countText(m_pictures.count))}};
    if (m_pictures.transitNs)
        figures.push_back({tr("Transit"), durationText(*m_pictures.transitNs), over, {}, colors::kCompute});
    if (m_pictures.waitNs)
        figures.push_back({tr("Wait"), durationText(*m_pictures.waitNs), over, {}, colors::kCommunication});
    if (m_pictures.bytes)
        figures.push_back({tr("Size"), qs(formatBytes(*m_pictures.bytes)), over});
    if (!m_worst.empty() && m_worst.front().causedWaitNs > 0) {
        const Straggler& worst = m_worst.front();
        figures.push_back({tr("Waited for most"), tr("Rank %1").arg(worst.rank),
                           (worst.isProfiled ? tr("%1; click to show it") : tr("%1; not profiled"))
                               .arg(durationText(worst.causedWaitNs)),
                           [this, worst] { showStraggler(worst); }, colors::kAlert});
    }
    m_figures->setFigures(std::move(figures));
}

void CommPage::showStraggler(const Straggler& straggler)
{
    std::vector<int> ranks;
    if (straggler.isProfiled)
        ranks.push_back(straggler.rank);
    if (straggler.worstWait)
        ranks.push_back(straggler.worstWait->rank);
    if (ranks.empty())
        return;
    const std::optional<Target> target = straggler.worstWait ? straggler.worstWait : straggler.worst;
    // Their two tracks are pinned, or a screenful of others might lie between them.
    const auto findRows = [all = session().allRanks(), straggler](const Job& job) {
        std::vector<RowKey> keys;
        for (const std::optional<Target>& part : {straggler.worst, straggler.worstWait}) {
            if (const RankPtr rank = part ? all.load(part->rank, job) : nullptr; rank && holdsSlice(*rank, part->slice))
                keys.push_back(rowOfTrack(*rank, rank->trackOf(part->slice)).key());
        }
        return keys;
    };
    m_showing.run(findRows, [this, ranks, target](const std::vector<RowKey>& keys) {
        TrackChoices choices = session().annotations().trackChoices();
        for (const RowKey& key : keys) {
            std::erase(choices.pinned, key);
            choices.pinned.push_back(key);
        }
        session().annotations().setTrackChoices(std::move(choices));
        session().loader().showRanks(ranks);
        if (target)
            session().navigator().showOnTimeline(*target);
    });
}

void CommPage::showStep(int /*row*/, int column)
{
    if (const std::optional<std::int64_t> step = m_pictures.steps[column])
        selection().setSteps(selection().steps() == StepRange{*step, *step} ? std::nullopt
                                                                            : std::optional(StepRange{*step, *step}));
}

} // namespace stepscope::views
