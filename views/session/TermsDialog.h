#pragma once

#include "views/session/Session.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QRadioButton;

namespace stepscope::views {

/// Chooses what begins a step and which kernels are communication, and has the profile read again with that. A
/// pattern is checked against the shown ranks first. The dialog deletes itself.
class TermsDialog : public QDialog {
    Q_OBJECT

public:
    /// `parent` must not outlive the session.
    TermsDialog(Session& session, QWidget* parent);

    void accept() override;

private:
    [[nodiscard]] UserTerms chosenTerms() const;
    /// Says what is wrong, or how many slices match. With `applies`, terms that pass are taken.
    void check(bool applies);
    void showVerdict(const QString& text, bool isProblem);

    Session& m_session;
    QRadioButton* m_automatic;
    QRadioButton* m_recorded;
    QRadioButton* m_chosen;
    QLineEdit* m_marker;
    QPlainTextEdit* m_collectives;
    QLabel* m_matches;
    QLabel* m_problem;
    Task m_checking;
};

} // namespace stepscope::views
