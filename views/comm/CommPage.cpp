#include "views/comm/CommPage.h"

#include "core/base/Units.h"
#include "views/tables/TableView.h"
#include "views/timeline/Rows.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSplitter>

namespace stepscope::views {
namespace {

void offerMeasures(QComboBox& choice, HeatMap& map, const std::vector<HeatData>& measures)
{
    const QString earlier = choice.currentText();
    choice.clear();
    for (const HeatData& measure : measures)
        choice.addItem(measure.valueTitle);
    choice.setCurrentIndex(std::max(0, choice.findText(earlier)));
    map.setData(measures.empty() ? HeatData() : measures[choice.currentIndex()]);
    map.setVisible(!measures.empty());
}

} // namespace

struct CommPage::Found {
    CommPictures pictures;
    Table collectives;
    Table links;
    std::vector<Straggler> stragglers;
    std::vector<Diagnostic> diagnostics;
};

CommPage::CommPage(Session& session)
    : Page(session), m_figures(new FigureRow), m_stragglers(new TableView(tr("Stragglers"), &session)),
      m_byType(new BarChart(tr("Time by type"))), m_byStep(new HeatMap(tr("Ranks by step"))),
      m_linkMap(new HeatMap(tr("Links"))), m_stepMeasure(addMeasureChoice(m_byStep, m_pictures.byStep)),
      m_linkMeasure(addMeasureChoice(m_linkMap, m_pictures.links)),
      m_collectives(new TableView(tr("Collectives"), &session)),
      m_links(new TableView(tr("Traffic over links"), &session))
{
    addReachChoice();
    if (!toolbar()->isEmpty())
        toolbar()->addStretch();
    m_stragglers->setActivationShowsTarget(false);
    content()->addWidget(m_figures);

    QSplitter* pictures = splitOf(Qt::Horizontal, {{m_byType, 1}, {m_byStep, 1}, {m_linkMap, 1}});
    QSplitter* tables = splitOf(Qt::Horizontal, {{m_stragglers, 3}, {m_collectives, 7}});
    content()->addWidget(splitOf(Qt::Vertical, {{pictures, 4}, {tables, 5}, {m_links, 3}}), 1);
    setFocusProxy(m_collectives);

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
        CommunicationStats stats = communicationStats(ranks, scope, job);
        return Found{CommPictures::of(stats), collectivesTable(std::move(stats.rows)),
                     linksTable(std::move(stats.links)), std::move(stats.stragglers), std::move(stats.diagnostics)};
    };
    compute(find, [this](Found found) { display(std::move(found)); });
}

void CommPage::display(Found found)
{
    if (found.collectives.rowCount == 0 && found.links.rowCount == 0) {
        if (selection().steps() || selection().timeRange()) {
            showMessage(tr("No collective lies in the selection"), textOf(found.diagnostics));
        } else {
            found.diagnostics.push_back(
                remarkOf(tr("Collectives appear when a distributed job is profiled with device activities. On Ascend, "
                            "profiler level 1 adds waits and links.")));
            showMessage(tr("This profile records no communication"), textOf(found.diagnostics));
        }
        return;
    }
    disposeLater(std::exchange(m_pictures, std::move(found.pictures)));
    m_worst = found.stragglers;
    showFigures();
    showRemarks(found.diagnostics);
    m_byType->setData(m_pictures.byType);
    offerMeasures(*m_stepMeasure, *m_byStep, m_pictures.byStep);
    offerMeasures(*m_linkMeasure, *m_linkMap, m_pictures.links);
    m_stragglers->setVisible(!m_worst.empty());
    m_stragglers->setTable(stragglersTable(std::move(found.stragglers)));
    m_collectives->setTable(std::move(found.collectives));
    m_links->setVisible(found.links.rowCount > 0);
    m_links->setTable(std::move(found.links));
}

void CommPage::showFigures()
{
    const QString over =
        m_pictures.ranks.size() > 1 ? tr("summed over %1 ranks").arg(m_pictures.ranks.size()) : QString();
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
                           tr("%1; click to show it").arg(durationText(worst.causedWaitNs)),
                           [this, worst] { showStraggler(worst); }, colors::kAlert});
    }
    m_figures->setFigures(std::move(figures));
}

void CommPage::showStraggler(const Straggler& straggler)
{
    std::vector<int> ranks{straggler.rank};
    if (straggler.worstWait)
        ranks.push_back(straggler.worstWait->rank);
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
