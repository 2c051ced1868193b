#pragma once

#include "views/session/Session.h"

#include <QWidget>

class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace stepscope::views {

/// Lists a profile's notes, and edits the chosen one.
class NotesPanel : public QWidget {
    Q_OBJECT

public:
    explicit NotesPanel(Session& session);

    /// Chooses a note, and puts the focus on its name.
    void edit(std::size_t index);

signals:
    /// Enter was pressed in the name.
    void finished();

private:
    QWidget* makeEditor();
    void showList();
    void showChosen();
    void store();
    void remove();
    void goToChosen();

    Session& m_session;
    QListWidget* m_list;
    QLineEdit* m_name;
    QPlainTextEdit* m_text;
    QWidget* m_editor;
    QWidget* m_hint;
    bool m_syncing = false;
};

} // namespace stepscope::views
