#pragma once

#include "core/query/Schema.h"

namespace stepscope {

/// The columns that an index is built on. Any part may be missing.
struct IndexColumns {
    std::vector<std::size_t> equal;
    std::optional<std::size_t> ordered; ///< It is asked for a range.
    /// It is asked for a least value. With `start_ns` as the ordered one, `end_ns` here finds what overlaps a range.
    std::optional<std::size_t> reaching;

    auto operator<=>(const IndexColumns&) const = default;
};

/// Equal values give equal keys. An integer is its own, so that neighbours stay together.
[[nodiscard]] std::uint64_t extendKey(std::uint64_t key, std::int64_t value);
[[nodiscard]] std::uint64_t extendKey(std::uint64_t key, double value);
[[nodiscard]] std::uint64_t extendKey(std::uint64_t key, std::string_view value);
/// Keeps the order of reals, but may make neighbours equal.
[[nodiscard]] std::int64_t orderOf(double value);

/// All bounds are inclusive.
struct IndexLookup {
    std::uint64_t key = 0;
    std::int64_t lowest = INT64_MIN;
    std::int64_t highest = INT64_MAX;
    std::int64_t leastReach = INT64_MIN;
};

/// Finds a table's rows by their values, in O(log n) each. It may find too many, since keys can collide, and never too
/// few. Rows with NULL in one of the columns are left out, as no comparison holds for them.
class RowIndex {
public:
    /// Positions in the index.
    struct Span {
        std::size_t first = 0;
        std::size_t last = 0;
    };

    RowIndex(const RankRows& rows, const IndexColumns& columns, const Job& job);

    /// Of the key and the range.
    [[nodiscard]] Span find(const IndexLookup& lookup) const;
    /// The first position in `span` whose reaching column has at least that value, or one that is past the span.
    [[nodiscard]] std::size_t firstReaching(Span span, std::int64_t leastReach) const;
    [[nodiscard]] std::size_t rowAt(std::size_t position) const { return m_entries[position].row; }

private:
    struct Entry {
        std::uint64_t key = 0;
        std::int64_t order = 0;
        std::size_t row = 0;
    };

    void addReaches(const RankRows& rows, std::size_t column, const Job& job);

    FlatVector<Entry> m_entries; ///< By key, order and row.
    /// The first level has each entry's reach, and each further one the greatest of each block of the level before.
    std::vector<std::vector<std::int64_t>> m_reaches;
};

} // namespace stepscope
