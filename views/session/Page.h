#pragma once

#include "views/session/Session.h"
#include "views/widgets/Remarks.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QPushButton;
class QStackedWidget;

namespace stepscope::views {

class MessagePane;

/// One page of the window. It is made when first opened, with at least one rank loaded. refresh() runs while the page
/// is visible, once after any number of changes to the ranks or the scope.
///
/// A subclass adds controls to toolbar() and cards to content() in its constructor, and calls compute() in refresh().
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(Session& session);

    /// Receives the argument of Navigator::openPage(), where there is one, before the page refreshes.
    virtual void open(const QString& argument);
    /// The title of the message that stands in place of the content; empty while the content shows.
    [[nodiscard]] QString message() const;

protected:
    virtual void refresh() = 0;
    /// Asks for a refresh, such as after a control has changed.
    void invalidate();

    /// As Task::run(). The content shows again before `done`, which may call showMessage(). A failure or the user's
    /// Cancel becomes a message with a button to try again.
    template <typename Work, typename Done>
    void compute(Work work, Done done)
    {
        m_task.run(std::move(work), [this, done = std::move(done)](auto&& value) mutable {
            showContent();
            done(std::forward<decltype(value)>(value));
        });
    }

    /// In place of the content, in plain text: what is missing, and how to get it. The toolbar stays.
    void showMessage(const QString& title, const QString& detail = {});
    /// With a button below it.
    void showMessage(const QString& title, const QString& detail, const QString& button, std::function<void()> pressed);
    void showContent();
    /// Above the content: what the analysis lacked, and what else its figures must be read with.
    void showRemarks(std::vector<Diagnostic> diagnostics);
    /// For a page whose analysis gives no caveats of its own: says where a shown rank's files are incomplete.
    void showCaveatsOfFiles();

    /// For questions across ranks: lets the user choose between all ranks and those shown, in the toolbar.
    void addReachChoice();
    [[nodiscard]] RankSet reachedRanks() const;

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] Selection& selection() const { return session().selection(); }
    /// A row above the content, filled from the left; end it with addStretch().
    [[nodiscard]] QBoxLayout* toolbar() const { return m_toolbar; }
    /// A column, which scrolls where the window is too low for its widgets' minimum sizes.
    [[nodiscard]] QBoxLayout* content() const { return m_content; }

    void showEvent(QShowEvent* event) override;

private:
    void refreshIfStale();
    [[nodiscard]] bool reachesAll() const;

    Session& m_session;
    QBoxLayout* m_toolbar;
    QBoxLayout* m_content;
    QStackedWidget* m_stack;
    Remarks* m_remarks;
    QComboBox* m_reach = nullptr;
    QPushButton* m_messageButton;
    MessagePane* m_message;
    std::function<void()> m_messageAction;
    bool m_stale = true;
    bool m_hasShown = false;
    Task m_task;
};

} // namespace stepscope::views
