#include "core/table/RowOrder.h"

#include "core/base/AdaptiveSort.h"
#include "core/base/Text.h"
#include "core/table/TableText.h"

#include <cmath>
#include <numeric>

namespace stepscope {
namespace {

/// `keyOf` gives an optional key of a row.
template <typename Key, typename KeyOf>
void sortRowsBy(std::vector<std::uint32_t>& rows, const KeyOf& keyOf, bool ascending, const Job& job)
{
    struct Keyed {
        Key key;
        std::uint32_t row;
    };
    std::vector<Keyed> keyed;
    std::vector<std::uint32_t> blank;
    keyed.reserve(rows.size());
    for (const std::uint32_t row : rows) {
        job.check();
        if (const std::optional<Key> key = keyOf(row))
            keyed.push_back({*key, row});
        else
            blank.push_back(row);
    }
    adaptiveSort<Keyed>(
        keyed, [ascending](const Keyed& a, const Keyed& b) { return ascending ? a.key < b.key : b.key < a.key; }, job);
    std::ranges::copy(blank, std::ranges::transform(keyed, rows.begin(), &Keyed::row).out);
}

/// A query's column may mix numbers and text. The numbers come first.
bool textBefore(const Cell& a, const Cell& b)
{
    const auto* first = std::get_if<std::string>(&a);
    const auto* second = std::get_if<std::string>(&b);
    if (first != nullptr && second != nullptr)
        return naturalLess(*first, *second);
    return first == nullptr && (second != nullptr || realOf(a) < realOf(b));
}

/// Text is slow to compare, so each distinct text gets its place in the order first.
void sortRowsByText(std::vector<std::uint32_t>& rows, const Table& table, std::size_t column, bool ascending,
                    const Job& job)
{
    const auto textsOf = [&](std::uint32_t row) { return table.textsOf ? table.textsOf(row) : row; };
    std::vector<Cell> cells;
    std::vector<bool> isRead;
    for (const std::uint32_t row : rows) {
        job.check();
        const std::size_t texts = textsOf(row);
        cells.resize(std::max(cells.size(), texts + 1));
        isRead.resize(cells.size());
        if (!isRead[texts]) {
            const Cell cell = table.cell(row, column);
            cells[texts] = table.columns[column].kind == CellKind::Name ? displayText(cell, CellKind::Name) : cell;
            isRead[texts] = true;
        }
    }
    std::vector<std::uint32_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0);
    adaptiveSort<std::uint32_t>(
        order, [&](std::uint32_t a, std::uint32_t b) { return textBefore(cells[a], cells[b]); }, job);
    std::vector<std::uint32_t> places(cells.size());
    for (std::size_t index = 1; index < order.size(); ++index)
        places[order[index]] =
            places[order[index - 1]] + (textBefore(cells[order[index - 1]], cells[order[index]]) ? 1 : 0);
    const auto placeOf = [&](std::uint32_t row) {
        return hasValue(cells[textsOf(row)]) ? std::optional(places[textsOf(row)]) : std::nullopt;
    };
    sortRowsBy<std::uint32_t>(rows, placeOf, ascending, job);
}

} // namespace

bool ascendsFirst(CellKind kind)
{
    return isTextKind(kind) || kind == CellKind::Instant || kind == CellKind::Number;
}

bool hasValue(const Cell& cell)
{
    if (const auto* text = std::get_if<std::string>(&cell))
        return !text->empty();
    if (const auto* real = std::get_if<double>(&cell))
        return !std::isnan(*real);
    return !std::holds_alternative<std::monostate>(cell);
}

double realOf(const Cell& cell)
{
    if (const auto* integer = std::get_if<std::int64_t>(&cell))
        return static_cast<double>(*integer);
    const auto* real = std::get_if<double>(&cell);
    return real != nullptr ? *real : 0;
}

void sortRows(std::vector<std::uint32_t>& rows, const Table& table, std::size_t column, bool ascending, const Job& job)
{
    const CellKind kind = table.columns[column].kind;
    if (isTextKind(kind)) {
        sortRowsByText(rows, table, column, ascending, job);
    } else if (kind == CellKind::Instant) {
        // A double cannot tell apart the nanoseconds of epoch times.
        const auto instantOf = [&](std::uint32_t row) -> std::optional<TimeNs> {
            const Cell cell = table.cell(row, column);
            if (const auto* instant = std::get_if<TimeNs>(&cell))
                return *instant;
            return hasValue(cell) ? std::optional(roundToInteger(realOf(cell))) : std::nullopt;
        };
        sortRowsBy<TimeNs>(rows, instantOf, ascending, job);
    } else {
        const auto numberOf = [&](std::uint32_t row) {
            const Cell cell = table.cell(row, column);
            return hasValue(cell) ? std::optional(realOf(cell)) : std::nullopt;
        };
        sortRowsBy<double>(rows, numberOf, ascending, job);
    }
}

Table reordered(const Table& table, std::vector<std::uint32_t> rows)
{
    const auto order = std::make_shared<const std::vector<std::uint32_t>>(std::move(rows));
    Table result{table.columns, order->size(), [order, cell = table.cell](std::size_t row, std::size_t column) {
                     return cell((*order)[row], column);
                 }};
    if (table.target)
        result.target = [order, target = table.target](std::size_t row) { return target((*order)[row]); };
    return result;
}

} // namespace stepscope
