#pragma once

#include "views/tables/TableModel.h"
#include "views/widgets/Controls.h"

class QTableView;

namespace stepscope::views {

class Session;

/// A card that shows a Table: it sorts, filters, copies and saves as CSV, and gives exact values on hover. Rows in
/// its signals and members are the Table's own, whatever the sort and filter.
class TableView : public Card {
    Q_OBJECT

public:
    /// With a session, instants count from its origin and a row leads to its Target on the timeline.
    TableView(const QString& title, Session* session, QWidget* parent = nullptr);

    /// Shows once a worker has arranged it; shown() follows.
    void setTable(Table table);
    /// By key, from the next setTable() on. They are still saved as CSV.
    void setHiddenColumns(std::vector<std::string> keys) { m_model->setHiddenColumns(std::move(keys)); }
    /// What stands in a table without rows.
    void setEmptyText(const QString& text) { m_emptyText = text; }
    /// Whether a double click or Enter shows the row's Target, as it does at first. The context menu always offers it.
    void setActivationShowsTarget(bool shows) { m_activationShowsTarget = shows; }
    /// Selects a row without rowSelected(). It does nothing before shown(), or for a row that is filtered out.
    void selectRow(std::size_t row);

    [[nodiscard]] const Table& table() const { return m_model->arranged()->table; }
    [[nodiscard]] std::optional<std::size_t> currentRow() const;
    [[nodiscard]] TableModel* model() const { return m_model; }
    [[nodiscard]] QTableView* grid() const { return m_grid; }

    /// Writes the rows as sorted and filtered, off the GUI thread.
    void saveCsv(const std::filesystem::path& path);

signals:
    void shown();
    /// By a click or the arrow keys.
    void rowSelected(std::size_t row);
    /// By a double click or Enter.
    void rowActivated(std::size_t row);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void prepareGrid();
    void addActions();
    void showArranged();
    void fitColumns();
    void toggleSort(int section);
    void activate();
    void showTarget();
    void copyRows();

    Session* m_session;
    TableModel* m_model;
    QTableView* m_grid;
    QLabel* m_count;
    QLabel* m_empty;
    QString m_emptyText;
    QAction* m_showTarget = nullptr;
    std::vector<int> m_naturalWidths;
    bool m_activationShowsTarget = true;
    bool m_selecting = false;
    Task m_saving;
    Task m_copying;
};

} // namespace stepscope::views
