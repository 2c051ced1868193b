#include "views/tables/TableModel.h"

#include "core/base/ReadableNames.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/table/RowOrder.h"
#include "core/table/TableText.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {
namespace {

constexpr std::size_t kPageRows = 200'000;
/// A view keeps its height in an int.
constexpr std::size_t kMostRows = 20'000'000;
constexpr std::size_t kRowsPerCheck = 4096;

/// Instants need more than three digits to tell rows apart.
std::string shownText(const Cell& cell, CellKind kind, std::optional<TimeNs> originNs)
{
    constexpr TimeNs kResolutionNs = 1000;
    if (const auto* instant = std::get_if<TimeNs>(&cell); instant != nullptr && kind == CellKind::Instant && originNs)
        return offsetText(saturatingAdd(*instant, -*originNs), kResolutionNs).toStdString();
    return displayText(cell, kind, originNs);
}

std::vector<std::size_t> shownColumns(const TableModel::Request& request)
{
    // Past this many rows a column stays, since looking through them all would delay the first one.
    constexpr std::size_t kRowsLookedAt = 200'000;
    const Table& table = *request.table;
    std::vector<std::size_t> columns;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        if (column.audience == Audience::Scripts || std::ranges::count(request.hiddenKeys, column.key) > 0 ||
            request.unchosenKeys.contains(column.key))
            continue;
        bool used = table.rowCount == 0 || table.rowCount > kRowsLookedAt;
        for (std::size_t row = 0; !used && row < table.rowCount; ++row) {
            const Cell cell = table.cell(row, index);
            used = hasValue(cell) || std::holds_alternative<double>(cell);
        }
        if (used)
            columns.push_back(index);
    }
    return columns;
}

bool cellHolds(const Cell& cell, CellKind kind, const TableModel::Request& request)
{
    return contains(lowered(shownText(cell, kind, request.originNs)), request.filter) ||
           (kind == CellKind::Name && contains(lowered(exactText(cell, kind)), request.filter));
}

std::vector<std::uint32_t> filteredRows(const TableModel::Request& request, std::vector<std::size_t> columns,
                                        const Job& job)
{
    const Table& table = *request.table;
    // Formatting every number of a very long table would take minutes, so only its texts are searched, each once.
    if (table.textsOf)
        std::erase_if(columns, [&](std::size_t column) { return !isTextKind(table.columns[column].kind); });
    std::vector<std::optional<bool>> textsMatch;
    const auto matches = [&](std::size_t row) {
        const auto holds = [&](std::size_t column) {
            return cellHolds(table.cell(row, column), table.columns[column].kind, request);
        };
        if (!table.textsOf)
            return std::ranges::any_of(columns, holds);
        const std::size_t texts = table.textsOf(row);
        textsMatch.resize(std::max(textsMatch.size(), texts + 1));
        if (!textsMatch[texts])
            textsMatch[texts] = std::ranges::any_of(columns, holds);
        return *textsMatch[texts];
    };
    std::vector<std::uint32_t> rows;
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        if (row % kRowsPerCheck == 0)
            job.check();
        if (request.filter.empty() || matches(row))
            rows.push_back(static_cast<std::uint32_t>(row));
    }
    return rows;
}

TableModel::Arranged arrangeRows(const TableModel::Request& request, const Job& job)
{
    TableModel::Arranged arranged{.table = *request.table, .columns = shownColumns(request)};
    const std::optional<std::size_t> sorted = arranged.table.columnOf(request.sortKey);
    if (sorted || !request.filter.empty())
        arranged.order = filteredRows(request, arranged.columns, job);
    if (sorted)
        sortRows(*arranged.order, arranged.table, *sorted, request.order == Qt::AscendingOrder, job);
    return arranged;
}

QString exactTip(const Cell& cell, CellKind kind)
{
    const auto* integer = std::get_if<std::int64_t>(&cell);
    if (integer != nullptr && (kind == CellKind::Duration || kind == CellKind::Instant))
        return qs(formatExactDuration(*integer));
    if (integer != nullptr && kind == CellKind::Bytes)
        return countText(*integer) + QStringLiteral(" B");
    return qs(kind == CellKind::Name ? demangled(exactText(cell, kind)) : exactText(cell, kind));
}

} // namespace

TableModel::TableModel(QObject* parent)
    : QAbstractTableModel(parent), m_request{.table = std::make_shared<Table>()},
      m_arranged(std::make_shared<Arranged>()), m_task(tr("Arranging rows"))
{
    connect(&m_task, &Task::gaveUp, this, &TableModel::dropArrangement);
}

void TableModel::setTable(Table table, std::optional<TimeNs> originNs)
{
    m_request.table = freedOnWorker(std::make_shared<const Table>(std::move(table)));
    m_request.originNs = originNs;
    arrange();
}

void TableModel::setFilter(const QString& text)
{
    m_request.filter = lowered(text.trimmed().toStdString());
    arrange();
}

void TableModel::sortBy(const std::string& key, Qt::SortOrder order)
{
    m_request.sortKey = key;
    m_request.order = order;
    arrange();
}

void TableModel::setColumnChosen(const std::string& key, bool isChosen)
{
    if (isChosen)
        m_request.unchosenKeys.erase(key);
    else
        m_request.unchosenKeys.insert(key);
    // The rows keep their order, which a long table takes a while to find.
    if (m_task.isRunning() || !m_request.filter.empty()) {
        arrange();
        return;
    }
    m_task.run(
        [request = m_request, earlier = m_arranged](const Job&) {
            return freedOnWorker(
                std::make_shared<const Arranged>(Arranged{earlier->table, shownColumns(request), earlier->order}));
        },
        [this](std::shared_ptr<const Arranged> arranged) { show(std::move(arranged)); });
}

void TableModel::show(std::shared_ptr<const Arranged> arranged)
{
    beginResetModel();
    m_arranged = std::move(arranged);
    m_offeredRows = static_cast<int>(std::min(m_arranged->rowCount(), kPageRows));
    endResetModel();
}

void TableModel::arrange()
{
    m_task.run(
        [request = m_request](const Job& job) {
            return freedOnWorker(std::make_shared<const Arranged>(arrangeRows(request, job)));
        },
        [this](std::shared_ptr<const Arranged> arranged) { show(std::move(arranged)); });
}

void TableModel::dropArrangement()
{
    // Otherwise an earlier table, or an earlier order, would stay under the new title and heading.
    if (m_request.sortKey.empty() && m_request.filter.empty())
        return;
    m_request.sortKey.clear();
    m_request.filter.clear();
    emit arrangementDropped();
    arrange();
}

const Column& TableModel::column(int section) const
{
    return m_arranged->table.columns[m_arranged->columns[section]];
}

int TableModel::sortSection() const
{
    for (int section = 0; section < columnCount(); ++section) {
        if (column(section).key == m_request.sortKey)
            return section;
    }
    return -1;
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_offeredRows;
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_arranged->columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    constexpr qsizetype kLongestShown = 400;
    if (!index.isValid())
        return {};
    const CellKind kind = column(index.column()).kind;
    const auto cell = [&] {
        return m_arranged->table.cell(m_arranged->tableRow(index.row()), m_arranged->columns[index.column()]);
    };
    switch (role) {
    case Qt::DisplayRole:
        return nameText(shownText(cell(), kind, m_request.originNs)).left(kLongestShown).replace(u'\n', u' ');
    case Qt::ToolTipRole:
        return plainTip(exactTip(cell(), kind));
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case kShareRole:
        if (kind == CellKind::Percent || kind == CellKind::Fraction)
            return realOf(cell()) / (kind == CellKind::Percent ? 100 : 1);
        return {};
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    // Qt's own indicator would push right-aligned titles off their numbers.
    if (role == Qt::DisplayRole && section == sortSection())
        return (m_request.order == Qt::AscendingOrder ? QStringLiteral("↑ ") : QStringLiteral("↓ ")) +
               qs(column(section).title);
    if (role == Qt::DisplayRole)
        return qs(column(section).title);
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (isTextKind(column(section).kind) ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    return {};
}

bool TableModel::canFetchMore(const QModelIndex& parent) const
{
    return !parent.isValid() && std::cmp_less(m_offeredRows, std::min(m_arranged->rowCount(), kMostRows));
}

void TableModel::fetchMore(const QModelIndex& parent)
{
    if (!canFetchMore(parent))
        return;
    const auto rows = static_cast<int>(std::min(m_arranged->rowCount(), m_offeredRows + kPageRows));
    beginInsertRows({}, m_offeredRows, rows - 1);
    m_offeredRows = rows;
    endInsertRows();
}

} // namespace stepscope::views
