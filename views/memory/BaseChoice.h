#pragma once

#include "core/analysis/resources/Holders.h"
#include "views/session/Session.h"

#include <QWidget>

class QComboBox;

namespace stepscope::views {

class ProfileOpener;

/// The state that holders are compared with: an instant of the shown rank, or the end of another profile.
struct MemoryBase {
    std::optional<TimeNs> timeNs;
    std::shared_ptr<Profile> profile;

    /// For a worker. Throws where the other profile cannot be loaded, or has no memory records.
    [[nodiscard]] Holdings holders(const Rank& shown, const std::string& device, HolderKind kind, const Job& job) const;
};

class BaseChoice : public QWidget {
    Q_OBJECT

public:
    explicit BaseChoice(Session& session);

    /// Empty while nothing is compared.
    [[nodiscard]] const std::optional<MemoryBase>& base() const { return m_base; }
    /// The instant that the user can take as the base, and how it reads.
    void offerInstant(TimeNs timeNs, const QString& text);
    /// For another rank or device, where the instant means nothing.
    void forgetInstant();

signals:
    void changed();

private:
    void choose();
    void setBase(std::optional<MemoryBase> base, const QString& text);

    QComboBox* m_choice;
    ProfileOpener* m_opener;
    std::optional<MemoryBase> m_base;
    std::pair<TimeNs, QString> m_offered;
};

} // namespace stepscope::views
