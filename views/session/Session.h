#pragma once

#include "views/session/Annotations.h"
#include "views/session/Navigator.h"
#include "views/session/Overlays.h"
#include "views/session/RankLoader.h"
#include "views/session/Selection.h"

#include <QCoreApplication>

namespace stepscope::views {

/// What the pages of one open profile share. Views observe its parts and never call each other. GUI thread only; what
/// the parts hand out may go to workers, and is freed on one.
class Session {
    Q_DECLARE_TR_FUNCTIONS(stepscope::views::Session)

public:
    /// No rank is shown until RankLoader::showRanks().
    explicit Session(std::shared_ptr<Profile> profile);

    [[nodiscard]] const std::shared_ptr<Profile>& profile() const { return m_profile; }
    [[nodiscard]] const UserTerms& terms() const { return m_profile->options().terms; }
    /// The same run under other terms, with no rank loaded.
    [[nodiscard]] static std::shared_ptr<Profile> withTerms(const Profile& profile, UserTerms terms);
    /// Every rank of the profile, loaded as it is visited: for questions across the cluster.
    [[nodiscard]] RankSet allRanks() const { return m_profile->ranks(); }
    /// Says which ranks a visit of allRanks() left out; empty where all could be loaded.
    [[nodiscard]] QString leftOutRanksText() const;

    [[nodiscard]] Selection& selection() { return m_selection; }
    [[nodiscard]] const Selection& selection() const { return m_selection; }
    [[nodiscard]] RankLoader& loader() { return m_loader; }
    [[nodiscard]] const RankLoader& loader() const { return m_loader; }
    [[nodiscard]] Overlays& overlays() { return m_overlays; }
    [[nodiscard]] const Overlays& overlays() const { return m_overlays; }
    [[nodiscard]] Annotations& annotations() { return m_annotations; }
    [[nodiscard]] const Annotations& annotations() const { return m_annotations; }
    [[nodiscard]] Navigator& navigator() { return m_navigator; }
    [[nodiscard]] const Navigator& navigator() const { return m_navigator; }

    /// No view hears from it again. For a profile that is being closed.
    void disconnectViews();

private:
    void connectParts();

    std::shared_ptr<Profile> m_profile;
    Selection m_selection;
    RankLoader m_loader;
    Overlays m_overlays;
    Annotations m_annotations;
    Navigator m_navigator;
};

} // namespace stepscope::views
