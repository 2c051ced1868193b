#pragma once

#include "views/PageList.h"
#include "views/session/Session.h"

#include <QWidget>

class QStackedWidget;

namespace stepscope::views {

class MessagePane;
class NoteKeeper;
class Page;
class ProfileView;
class SearchBox;
class SideBar;

/// How a profile is first shown.
struct OpenOptions {
    std::optional<int> rank; ///< Otherwise those that were shown last, or else the first.
    std::optional<StepRange> steps;
    QString page;
    bool keepsNotes = true;
    /// A view of the same run that is about to close. Its ranks, notes, view, range and area are taken over.
    ProfileView* predecessor = nullptr;
};

/// One open profile: its name, pickers and search in a bar, the list of pages, and the pages themselves.
class ProfileView : public QWidget {
    Q_OBJECT

public:
    ProfileView(std::shared_ptr<Profile> profile, const OpenOptions& options);
    ~ProfileView() override;

    [[nodiscard]] Session& session() { return m_session; }
    [[nodiscard]] Selection& selection() { return session().selection(); }
    [[nodiscard]] NoteKeeper& notes() const { return *m_notes; }
    [[nodiscard]] SearchBox& searchBox() const { return *m_search; }
    [[nodiscard]] QString name() const;
    /// Null until a rank has loaded.
    [[nodiscard]] Page* currentPage() const;
    [[nodiscard]] QString currentPageKey() const;
    /// An unknown key is ignored.
    void openPage(const QString& key, const QString& argument = {});

    /// As deleteLater(), but with one page in each turn of the event loop: all at once would hold the window up.
    void deleteInTurns();

signals:
    void pageChanged();
    /// Nothing could be loaded, or the user gave up, and there is no other rank to try. No cause for a cancel.
    void abandoned(const QString& cause);
    /// The same run under other terms, with the shown ranks in memory.
    void reopened(const std::shared_ptr<stepscope::Profile>& profile);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeBar();
    QWidget* makeSkewSwitch();
    QWidget* makeRangeChip();
    void showFirstRanks(std::vector<int> ranks);
    void takeOver(ProfileView& predecessor);
    void reopen(const UserTerms& terms);
    void showCurrentPage();
    void handleLoadEnd(const QString& cause);

    Session m_session;
    std::vector<PageEntry> m_entries;
    std::vector<Page*> m_pages; ///< Null until first shown.
    NoteKeeper* m_notes;
    SearchBox* m_search;
    SideBar* m_sidebar;
    QStackedWidget* m_stack;
    MessagePane* m_progress; ///< In place of the pages until a rank has loaded.
    bool m_choosesFirstPage;
    Task m_reopening{tr("Reading the profile again")};
};

} // namespace stepscope::views
