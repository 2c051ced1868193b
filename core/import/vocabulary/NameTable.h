#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace stepscope::vocabulary {

/// Finds the first of many rows that a name matches, without trying each. A trace may have a million names.
class NameTable {
public:
    /// `names` are written as in a Term, and must outlive the table. Rows are added in ascending order.
    void add(std::size_t row, std::string_view names);
    [[nodiscard]] std::optional<std::size_t> firstRowOf(std::string_view name) const;

private:
    struct Pattern {
        std::string_view text;
        std::size_t row = 0;
        /// Hashes of two pairs of letters that every match holds; 0 for none.
        std::uint16_t firstPair = 0;
        std::uint16_t lastPair = 0;
    };

    tsl::robin_map<std::string_view, std::size_t> m_wholeNames;
    std::vector<Pattern> m_patterns;
};

} // namespace stepscope::vocabulary
