#include "core/query/OpenTable.h"

#include <tsl/robin_map.h>

namespace stepscope {

const RowIndex* TablePart::indexOn(const IndexColumns& columns, const Job& job)
{
    const auto [entry, isFirst] = m_indexes.try_emplace(columns);
    if (isFirst)
        return nullptr;
    if (!entry->second)
        entry->second.emplace(rows, columns, job);
    return &*entry->second;
}

const std::vector<std::uint32_t>& TablePart::rowsInOrderOf(std::size_t column, const Job& job)
{
    const auto [order, isNew] = m_orders.try_emplace(column);
    if (!isNew)
        return order->second;
    tsl::robin_map<Cell, std::vector<std::uint32_t>> byValue;
    for (std::size_t row = 0; row < rows.count; ++row) {
        job.check();
        if (!rows.has || rows.has(row))
            byValue[rows.cell(row, column)].push_back(static_cast<std::uint32_t>(row));
    }
    std::vector<const decltype(byValue)::value_type*> groups;
    groups.reserve(byValue.size());
    for (const auto& group : byValue)
        groups.push_back(&group);
    std::ranges::sort(groups, [](const auto* a, const auto* b) { return a->first < b->first; });
    for (const auto* group : groups)
        order->second.insert(order->second.end(), group->second.begin(), group->second.end());
    return order->second;
}

std::span<const int> OpenTable::partNumbers() const
{
    static constexpr std::array kOnlyPart{0};
    return table.isByRank() ? std::span<const int>(source.ranks.numbers()) : kOnlyPart;
}

const std::shared_ptr<TablePart>& OpenTable::part(int number)
{
    if (m_last && m_last->number == number)
        return m_last;
    Visits& visits = m_visits[number];
    m_last = visits.inUse.lock();
    if (!m_last) {
        visits.inUse = m_last = read(number);
        // Two passes over a table, as for a total and then its shares, are no reason to hold every rank.
        constexpr int kMostPasses = 2;
        if (++visits.count > kMostPasses)
            visits.kept = m_last;
    }
    return m_last;
}

std::shared_ptr<TablePart> OpenTable::read(int number) const
{
    auto part = std::make_shared<TablePart>();
    part->number = number;
    if (!table.isByRank()) {
        part->rows = table.allRows(source);
        return part;
    }
    part->rank = source.ranks.load(number, source.job);
    if (part->rank) {
        part->rows =
            table.rowsAmong != nullptr ? table.rowsAmong(*part->rank, source) : table.rowsOf(*part->rank, source.scope);
    }
    return part;
}

} // namespace stepscope
