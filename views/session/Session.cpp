#include "views/session/Session.h"

#include "views/widgets/QtText.h"

namespace stepscope::views {

Session::Session(std::shared_ptr<Profile> profile)
    : m_profile(freedOnWorker(std::move(profile))), m_loader(m_profile, m_selection), m_overlays(m_selection),
      m_navigator(*this)
{
    connectParts();
}

std::shared_ptr<Profile> Session::withTerms(const Profile& profile, UserTerms terms)
{
    ProfileOptions options = profile.options();
    options.terms = std::move(terms);
    return Profile::open(profile.run(), std::move(options));
}

void Session::connectParts()
{
    QObject::connect(&m_selection, &Selection::ranksAboutToChange, &m_navigator, &Navigator::shiftLastView);
    QObject::connect(&m_selection, &Selection::ranksAboutToChange, &m_overlays, &Overlays::dropHighlight);
    QObject::connect(&m_loader, &RankLoader::loaded, &m_overlays, &Overlays::restoreHighlight);
}

void Session::disconnectViews()
{
    m_selection.disconnect();
    m_loader.disconnect();
    m_overlays.disconnect();
    m_annotations.disconnect();
    m_navigator.disconnect();
    connectParts();
}

QString Session::leftOutRanksText() const
{
    const std::map<int, Error> failures = m_profile->failures();
    if (failures.empty())
        return {};
    const auto& [number, error] = *failures.begin();
    return tr("Ranks that cannot be loaded and are left out: %1. The first is rank %2: %3")
        .arg(countText(std::ssize(failures)), QString::number(number), qs(error.text()));
}

} // namespace stepscope::views
