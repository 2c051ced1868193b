#include "core/query/RowIndex.h"

#include "core/base/AdaptiveSort.h"
#include "core/base/Gallop.h"

#include <bit>
#include <cmath>

namespace stepscope {
namespace {

constexpr std::size_t kReachBlock = 16;

std::optional<std::uint64_t> keyOfRow(const RankRows& rows, std::size_t row, const std::vector<std::size_t>& columns)
{
    std::uint64_t key = 0;
    for (const std::size_t column : columns) {
        const Cell cell = rows.cell(row, column);
        if (const auto* integer = std::get_if<std::int64_t>(&cell))
            key = extendKey(key, *integer);
        else if (const auto* real = std::get_if<double>(&cell))
            key = extendKey(key, *real);
        else if (const auto* text = std::get_if<std::string>(&cell))
            key = extendKey(key, *text);
        else
            return {};
    }
    return key;
}

std::optional<std::int64_t> orderOfCell(const Cell& cell)
{
    if (const auto* integer = std::get_if<std::int64_t>(&cell))
        return *integer;
    const auto* real = std::get_if<double>(&cell);
    return real != nullptr ? std::optional(orderOf(*real)) : std::nullopt;
}

} // namespace

std::uint64_t extendKey(std::uint64_t key, std::int64_t value)
{
    return mixHash(0, key) + static_cast<std::uint64_t>(value);
}

std::uint64_t extendKey(std::uint64_t key, double value)
{
    return extendKey(key, value == std::floor(value) ? orderOf(value) : std::bit_cast<std::int64_t>(value));
}

std::uint64_t extendKey(std::uint64_t key, std::string_view value)
{
    return extendKey(key, static_cast<std::int64_t>(std::hash<std::string_view>()(value)));
}

std::int64_t orderOf(double value)
{
    constexpr double kPastIntegers = 0x1p63;
    if (value > -kPastIntegers && value < kPastIntegers)
        return static_cast<std::int64_t>(std::floor(value));
    return value > 0 ? INT64_MAX : INT64_MIN;
}

RowIndex::RowIndex(const RankRows& rows, const IndexColumns& columns, const Job& job)
{
    for (std::size_t row = 0; row < rows.count; ++row) {
        job.check();
        const auto key = !rows.has || rows.has(row) ? keyOfRow(rows, row, columns.equal) : std::nullopt;
        if (!key)
            continue;
        if (const auto order = columns.ordered ? orderOfCell(rows.cell(row, *columns.ordered)) : 0)
            m_entries.push_back({*key, *order, row});
    }
    const auto isBefore = [](const Entry& a, const Entry& b) {
        return std::tie(a.key, a.order) < std::tie(b.key, b.order);
    };
    adaptiveSort<Entry>(m_entries, isBefore, job);
    if (columns.reaching)
        addReaches(rows, *columns.reaching, job);
}

void RowIndex::addReaches(const RankRows& rows, std::size_t column, const Job& job)
{
    m_reaches.emplace_back().reserve(m_entries.size());
    for (const Entry& entry : m_entries) {
        job.check();
        m_reaches[0].push_back(orderOfCell(rows.cell(entry.row, column)).value_or(INT64_MIN));
    }
    while (m_reaches.back().size() > kReachBlock) {
        const std::vector<std::int64_t>& below = m_reaches.back();
        std::vector<std::int64_t> level((below.size() - 1) / kReachBlock + 1, INT64_MIN);
        for (std::size_t index = 0; index < below.size(); ++index)
            level[index / kReachBlock] = std::max(level[index / kReachBlock], below[index]);
        m_reaches.push_back(std::move(level));
    }
}

RowIndex::Span RowIndex::find(const IndexLookup& lookup) const
{
    const std::size_t first = partitionNearLast(m_entries, [&](const Entry& entry) {
        return std::tie(entry.key, entry.order) < std::tie(lookup.key, lookup.lowest);
    });
    const std::size_t last = partitionNear(m_entries, first, [&](const Entry& entry) {
        return std::tie(entry.key, entry.order) <= std::tie(lookup.key, lookup.highest);
    });
    return {first, std::max(first, last)};
}

std::size_t RowIndex::firstReaching(Span span, std::int64_t leastReach) const
{
    std::size_t position = span.first;
    while (!m_reaches.empty() && position < span.last && m_reaches[0][position] < leastReach) {
        // Passes over the largest block that starts here and falls short as a whole.
        std::size_t width = 1;
        for (std::size_t level = 1; level < m_reaches.size(); ++level) {
            const std::size_t wider = width * kReachBlock;
            if (position % wider != 0 || m_reaches[level][position / wider] >= leastReach)
                break;
            width = wider;
        }
        position += width;
    }
    return position;
}

} // namespace stepscope
