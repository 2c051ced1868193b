#pragma once

#include "core/base/Hash.h"

#include <tsl/robin_map.h>

namespace stepscope {

/// Maps values to their indexes in a table that someone else keeps.
class Interner {
public:
    /// Values after the first `most` are not remembered.
    explicit Interner(std::size_t most = SIZE_MAX) : m_most(most) {}

    /// The index of the value with this hash for which `matches` holds, or else `next`, where the caller adds it.
    template <typename Matches>
    std::size_t findOrAdd(std::uint64_t hash, std::size_t next, Matches matches)
    {
        auto entry = m_indexes.find(static_cast<std::uint32_t>(hash));
        while (entry != m_indexes.end()) {
            if (matches(entry->second))
                return entry->second;
            hash = mixHash(hash, 1);
            entry = m_indexes.find(static_cast<std::uint32_t>(hash));
        }
        if (m_indexes.size() < m_most)
            m_indexes.emplace(static_cast<std::uint32_t>(hash), static_cast<std::uint32_t>(next));
        return next;
    }

private:
    std::size_t m_most;
    tsl::robin_map<std::uint32_t, std::uint32_t> m_indexes;
};

} // namespace stepscope
