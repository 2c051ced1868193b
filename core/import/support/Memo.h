#pragma once

#include <tsl/robin_map.h>

#include <string>
#include <string_view>

namespace stepscope {

/// Remembers what was worked out from some cells of a row, since each step repeats the rows of the one before. Where
/// they hardly repeat, it forgets all from time to time.
template <typename Value>
class Memo {
public:
    /// The value lasts until the next call.
    template <typename Make>
    const Value& of(std::string_view key, const Make& make)
    {
        constexpr std::size_t kMostKeys = 1 << 17;
        if (const auto known = m_values.find(key); known != m_values.end())
            return known->second;
        if (m_values.size() == kMostKeys)
            m_values.clear();
        return m_values.emplace(key, make()).first->second;
    }

private:
    tsl::robin_map<std::string, Value, std::hash<std::string_view>, std::equal_to<>> m_values;
};

} // namespace stepscope
