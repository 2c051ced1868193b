#include "views/ranks/RanksCard.h"

#include "views/ranks/RankPictures.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {

RanksCard::RanksCard(Session& session)
    : BarChart(tr("Ranks side by side")), m_session(session), m_task(tr("Comparing the ranks"))
{
    setEmptyText(tr("Analysing…"));
    connect(this, &BarChart::clicked, this, [this] { m_session.navigator().openPage(QStringLiteral("ranks")); });
    connect(&m_task, &Task::gaveUp, this, &QWidget::hide);
}

void RanksCard::refresh()
{
    constexpr std::size_t kMostRanksUnasked = 16;
    RankSet ranks = m_session.allRanks();
    const bool isAll = ranks.numbers().size() <= kMostRanksUnasked;
    if (!isAll)
        ranks = ranks.only(m_session.selection().rankNumbers());
    const auto find = [ranks, isAll, scope = m_session.selection().scope()](const Job& job) {
        const RankComparison comparison = compareRanks(ranks, scope, job);
        const std::optional<WaitedFor> waited = waitedFor(comparison);
        const Message plain = isAll ? msg("Ranks side by side") : msg("The shown ranks side by side");
        return std::pair(waited ? msg("Waited for: rank %1", waited->straggler.rank) : plain,
                         RankBars(comparison.rows, waited).data);
    };
    m_task.run(find, [this](std::pair<Message, BarData> found) {
        setTitle(qs(found.first));
        setVisible(found.second.categories.size() > 1);
        setData(std::move(found.second));
    });
}

} // namespace stepscope::views
