#pragma once

#include "core/import/vocabulary/UserTerms.h"
#include "core/model/Rank.h"
#include "core/table/Table.h"

#include <QObject>

namespace stepscope::views {

class Session;

/// Takes the user from one page to another, to a place on the timeline, or to another open profile.
class Navigator : public QObject {
    Q_OBJECT

public:
    explicit Navigator(Session& session) : m_session(session) {}

    /// Opens the timeline at the target, and selects its slice. A rank that is not shown is added first.
    void showOnTimeline(Target target);
    /// `key` is one of pageList(); `argument` goes to Page::open().
    void openPage(const QString& key, const QString& argument = {}) { emit pageRequested(key, argument); }
    /// Opens another profile or dump folder in a tab of its own. To read one within a page, use ProfileOpener.
    void openBeside(const std::filesystem::path& path) { emit profileRequested(path); }
    /// Reads the profile again with another step marker or other communication kernels. This session then ends.
    void reopenWith(const UserTerms& terms) { emit termsRequested(terms); }
    /// False for a session without a tab of its own, such as a side of a comparison.
    [[nodiscard]] bool canReopen() const;
    /// The other profiles that are open in the window. Ask each time: they go when the user closes them.
    [[nodiscard]] std::vector<Session*> neighbours() const;
    /// This session or else a neighbour, of whose shown ranks one passes `test`; or null.
    [[nodiscard]] Session* nearestWhere(bool (*test)(const Rank&));
    void setNeighbourSource(std::function<std::vector<Session*>()> source) { m_neighbourSource = std::move(source); }

    /// What a timeline showed last, and a new one starts from.
    [[nodiscard]] const std::optional<TimeRange>& lastView() const { return m_lastView; }
    void setLastView(std::optional<TimeRange> view) { m_lastView = view; }
    /// Keeps the last view on the same events when the timeline's clock moves.
    void shiftLastView(TimeNs shiftNs);

signals:
    void targetRequested(const stepscope::Target& target);
    void pageRequested(const QString& key, const QString& argument);
    void profileRequested(const std::filesystem::path& path);
    void termsRequested(const stepscope::UserTerms& terms);

private:
    Session& m_session;
    std::optional<TimeRange> m_lastView;
    std::function<std::vector<Session*>()> m_neighbourSource;
};

} // namespace stepscope::views
