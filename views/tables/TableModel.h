#pragma once

#include "core/table/Table.h"
#include "views/jobs/Task.h"

#include <QAbstractTableModel>
#include <set>

namespace stepscope::views {

/// A window on a Table that formats a cell only when asked. It sorts and filters on a worker, leaves out columns for
/// scripts and columns without values, and offers very many rows a page at a time.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// From 0 to 1 in a column of shares.
    static constexpr int kShareRole = Qt::UserRole;

    /// A table with its rows and columns as they are shown. It never changes, so workers may read it.
    struct Arranged {
        Table table;
        std::vector<std::size_t> columns;
        std::optional<std::vector<std::uint32_t>> order; ///< Empty: the table's own.

        [[nodiscard]] std::size_t rowCount() const { return order ? order->size() : table.rowCount; }
        [[nodiscard]] std::size_t tableRow(std::size_t row) const { return order ? (*order)[row] : row; }
    };

    explicit TableModel(QObject* parent = nullptr);

    /// The filter stays, and so does the sort where the new table has that column. The model resets when it is ready.
    void setTable(Table table, std::optional<TimeNs> originNs);
    /// Keeps rows in which a shown cell holds `text`, in any letter case.
    void setFilter(const QString& text);
    /// An empty key gives the table's own order. Cells without a value come last in both orders.
    void sortBy(const std::string& key, Qt::SortOrder order);
    void setHiddenColumns(std::vector<std::string> keys) { m_request.hiddenKeys = std::move(keys); }

    /// The user's own choice, which lasts through new tables.
    void setColumnChosen(const std::string& key, bool isChosen);
    [[nodiscard]] bool isColumnChosen(const std::string& key) const { return !m_request.unchosenKeys.contains(key); }

    [[nodiscard]] const std::shared_ptr<const Arranged>& arranged() const { return m_arranged; }
    [[nodiscard]] const Column& column(int section) const;
    /// The section that is sorted, or -1.
    [[nodiscard]] int sortSection() const;
    [[nodiscard]] Qt::SortOrder sortOrder() const { return m_request.order; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

    struct Request {
        std::shared_ptr<const Table> table;
        std::optional<TimeNs> originNs;
        std::vector<std::string> hiddenKeys;
        std::set<std::string> unchosenKeys;
        std::string filter;
        std::string sortKey;
        Qt::SortOrder order = Qt::AscendingOrder;
    };

signals:
    /// Sorting or filtering was cancelled or failed, so the rows show without both.
    void arrangementDropped();

private:
    void arrange();
    void show(std::shared_ptr<const Arranged> arranged);
    void dropArrangement();

    Request m_request;
    std::shared_ptr<const Arranged> m_arranged;
    int m_offeredRows = 0;
    Task m_task;
};

} // namespace stepscope::views
