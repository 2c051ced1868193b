#include "views/timeline/TermActions.h"

#include <QAction>

namespace stepscope::views {
namespace {

/// A name such as `train_step#12` comes once, and stands for all its numbers.
std::string markerPatternOf(std::string_view name)
{
    const std::size_t beforeDigits = name.find_last_not_of("0123456789");
    if (beforeDigits == std::string_view::npos || beforeDigits + 1 == name.size() || name[beforeDigits] != '#')
        return NamePattern::exactly(name);
    std::string pattern = NamePattern::exactly(name.substr(0, beforeDigits + 1));
    return pattern.insert(pattern.size() - 1, R"(\d+)");
}

} // namespace

TermActions::TermActions(Session& session, QObject* parent)
    : QObject(parent), m_session(session), m_useAsMarker(new QAction(tr("Use as step marker"), this)),
      m_countAsCommunication(new QAction(this))
{
    m_useAsMarker->setObjectName(QStringLiteral("useAsMarker"));
    m_countAsCommunication->setObjectName(QStringLiteral("countAsCommunication"));
    connect(m_useAsMarker, &QAction::triggered, this, &TermActions::useAsMarker);
    connect(m_countAsCommunication, &QAction::triggered, this, &TermActions::toggleCommunication);
    connect(&session.selection(), &Selection::sliceChanged, this, &TermActions::followSelection);
    followSelection();
}

void TermActions::followSelection()
{
    const std::optional<SliceRef>& selected = m_session.selection().slice();
    bool canMark = false;
    bool isKernel = false;
    bool isCounted = false;
    if (selected && m_session.navigator().canReopen()) {
        const Rank& rank = *m_session.selection().rank(selected->rank);
        const Track& track = rank.trackOf(selected->id);
        const Slice& slice = rank.slice(selected->id);
        m_name = rank.name(slice);
        canMark = !track.isDerived() && rank.isAligned(track.info);
        isKernel = rank.role(slice) == Role::Kernel;
        isCounted = rank.role(slice) == Role::Collective &&
                    std::ranges::count(m_session.terms().collectives, NamePattern::exactly(m_name)) > 0;
    }
    m_useAsMarker->setEnabled(canMark);
    m_countAsCommunication->setEnabled(isKernel || isCounted);
    m_countAsCommunication->setText(isCounted ? tr("Stop counting as communication") : tr("Count as communication"));
}

void TermActions::useAsMarker()
{
    UserTerms terms = m_session.terms();
    terms.stepMarker = markerPatternOf(m_name);
    m_session.navigator().reopenWith(terms);
}

void TermActions::toggleCommunication()
{
    UserTerms terms = m_session.terms();
    const std::string pattern = NamePattern::exactly(m_name);
    if (std::erase(terms.collectives, pattern) == 0)
        terms.collectives.push_back(pattern);
    m_session.navigator().reopenWith(terms);
}

} // namespace stepscope::views
