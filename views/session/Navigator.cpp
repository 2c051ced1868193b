#include "views/session/Navigator.h"

#include "views/session/Session.h"

#include <QMetaMethod>

namespace stepscope::views {

void Navigator::showOnTimeline(Target target)
{
    m_session.loader().addRank(target.rank, [this, target] {
        openPage(QStringLiteral("timeline"));
        Selection& selection = m_session.selection();
        selection.setSlice(SliceRef{target.rank, target.slice});
        emit targetRequested({target.rank, target.range, selection.slice() ? selection.slice()->id : SliceId::None});
    });
}

bool Navigator::canReopen() const
{
    return isSignalConnected(QMetaMethod::fromSignal(&Navigator::termsRequested));
}

std::vector<Session*> Navigator::neighbours() const
{
    std::vector<Session*> others = m_neighbourSource ? m_neighbourSource() : std::vector<Session*>();
    std::erase(others, &m_session);
    return others;
}

Session* Navigator::nearestWhere(bool (*test)(const Rank&))
{
    std::vector<Session*> sessions = neighbours();
    sessions.insert(sessions.begin(), &m_session);
    for (Session* session : sessions) {
        if (std::ranges::any_of(session->selection().ranks(), [&](const RankPtr& rank) { return test(*rank); }))
            return session;
    }
    return nullptr;
}

void Navigator::shiftLastView(TimeNs shiftNs)
{
    if (m_lastView)
        m_lastView = m_lastView->shifted(shiftNs);
}

} // namespace stepscope::views
