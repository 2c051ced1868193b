#pragma once

#include "views/session/Session.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace stepscope::views {

/// Searches the shown ranks as the user types, and makes the matches the selection's highlight. Enter and
/// Shift+Enter go through the highlighted slices in time order, whoever highlighted them.
class SearchBox : public QWidget {
    Q_OBJECT

public:
    explicit SearchBox(Session& session, QWidget* parent = nullptr);

    void activate();
    void goToMatch(bool forwards);

signals:
    /// Esc was pressed; the focus should go back to the page.
    void dismissed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QToolButton* addOption(const QString& text, const QString& name);
    void search();
    void showHighlight();
    void showStatus(const QString& text, const QString& detail = {});

    Session& m_session;
    Selection& m_selection = m_session.selection();
    QLineEdit* m_field;
    QToolButton* m_regex = nullptr;
    QToolButton* m_arguments = nullptr;
    QToolButton* m_chip;
    QLabel* m_status;
    QList<QWidget*> m_steppers;
    std::weak_ptr<const Highlight> m_own;
    bool m_publishing = false;
    std::optional<bool> m_pendingStep; ///< Enter came before the matches did.
    Task m_task;
};

} // namespace stepscope::views
