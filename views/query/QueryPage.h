#pragma once

#include "views/session/Page.h"

class QLabel;
class QMenu;
class QPlainTextEdit;

namespace stepscope::views {

class TableView;

/// SQL over the shown ranks and the selection, with examples, the schema and a history.
class QueryPage : public Page {
    Q_OBJECT

public:
    explicit QueryPage(Session& session);

protected:
    void refresh() override;

private:
    QMenu* addMenuButton(const QString& text);
    void addButtons();
    QWidget* makeSchema();
    void run(const QString& sql);
    void showProblem(const QString& text);

    QPlainTextEdit* m_editor;
    QLabel* m_problem;
    TableView* m_rows;
    QPushButton* m_cancel;
    QString m_lastSql;
    Task m_query;
};

} // namespace stepscope::views
