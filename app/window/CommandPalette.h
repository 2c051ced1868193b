#pragma once

#include <QDialog>
#include <QPointer>

class QLineEdit;
class QTreeWidget;

namespace stepscope::views {

/// Finds a command by some words of its name, and runs it. It deletes itself when it closes.
class CommandPalette : public QDialog {
    Q_OBJECT

public:
    CommandPalette(const QList<QAction*>& actions, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showMatches();
    void runChosen();

    QList<QPointer<QAction>> m_actions;
    QLineEdit* m_field;
    QTreeWidget* m_list;
};

/// Shows a sheet of the mouse habits, and of each action that has keys.
void showShortcutSheet(const QList<QAction*>& windowActions, const QList<QAction*>& timelineActions, QWidget* parent);

} // namespace stepscope::views
