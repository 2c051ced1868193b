#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace stepscope {

[[nodiscard]] inline std::uint64_t loadWord(const char* bytes)
{
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// For hash tables in memory; the values may change between releases.
[[nodiscard]] constexpr std::uint64_t mixHash(std::uint64_t hash, std::uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

template <typename... Values>
[[nodiscard]] constexpr std::uint64_t hashOf(Values... values)
{
    std::uint64_t hash = 1;
    ((hash = mixHash(hash, static_cast<std::uint64_t>(values))), ...);
    return hash;
}

struct PairHash {
    template <typename Pair>
    std::size_t operator()(const Pair& pair) const
    {
        return hashOf(pair.first, pair.second);
    }
};

} // namespace stepscope
