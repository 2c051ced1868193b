#pragma once

#include "core/base/FlatVector.h"
#include "core/base/Job.h"
#include "core/base/Result.h"

#include <tsl/robin_map.h>

#include <optional>

namespace stepscope {

/// One value in a Pickle. Two are equal where they are the same container, or equal strings or small integers.
enum class PickleValue : std::uint64_t { None = 0 };

/// The data in a Python pickle of protocol 2 to 5. Nothing in it is imported or run: an opcode that names or calls
/// something is an error. What the file shares stays shared, equal lists share their items, and dicts their keys.
///
/// Asking a value for what it does not hold gives nothing, so a path can be followed without checks.
class Pickle {
public:
    enum class Kind : std::uint8_t { None, Boolean, Integer, LargeInteger, Float, String, List, Dict };

    /// Advances the job by the size of the file. An error gives the position. No structure contains itself.
    [[nodiscard]] static Result<Pickle> read(const std::filesystem::path& path, const Job& job = {});
    /// Only the first block, for the error that read() would meet in it.
    [[nodiscard]] static Result<> checkStart(const std::filesystem::path& path);

    [[nodiscard]] PickleValue root() const { return m_root; }
    /// After decompression.
    [[nodiscard]] std::int64_t sizeBytes() const { return m_sizeBytes; }

    /// Tuples and sets are lists, and bytes are strings.
    [[nodiscard]] static Kind kind(PickleValue value) { return static_cast<Kind>(bitsOf(value) & kKindMask); }
    /// Also of a boolean. One of 64 bits without a sign wraps around, and a larger one is None.
    [[nodiscard]] std::optional<std::int64_t> integer(PickleValue value) const
    {
        if (kind(value) == Kind::Integer || kind(value) == Kind::Boolean)
            return static_cast<std::int64_t>(bitsOf(value)) >> kKindBits;
        if (kind(value) == Kind::LargeInteger)
            return static_cast<std::int64_t>(m_words[indexIn(value)]);
        return {};
    }
    [[nodiscard]] std::optional<double> real(PickleValue value) const;
    [[nodiscard]] std::string_view text(PickleValue value) const;
    [[nodiscard]] std::span<const PickleValue> items(PickleValue list) const { return contentOf(list, Kind::List); }
    [[nodiscard]] std::span<const PickleValue> values(PickleValue dict) const { return contentOf(dict, Kind::Dict); }
    /// In the order of values().
    [[nodiscard]] std::span<const PickleValue> keys(PickleValue dict) const
    {
        return values(dict).empty() ? std::span<const PickleValue>() : contentAt(m_containers[indexIn(dict)].keys);
    }

    /// The value that is this string; one that equals no other where the file has none.
    [[nodiscard]] PickleValue string(std::string_view text) const;
    /// Linear in the number of entries.
    [[nodiscard]] PickleValue at(PickleValue dict, PickleValue key) const
    {
        const std::span<const PickleValue> all = keys(dict);
        for (std::size_t end = all.size(); end > 0; --end) { // Of two equal keys, Python keeps the later.
            if (all[end - 1] == key)
                return values(dict)[end - 1];
        }
        return PickleValue::None;
    }
    [[nodiscard]] PickleValue at(PickleValue dict, std::string_view key) const { return at(dict, string(key)); }

private:
    friend class PickleParser;

    /// A value is its kind, and above that a small integer, or an index into the table of its kind.
    static constexpr unsigned kKindBits = 3;
    static constexpr std::uint64_t kKindMask = (1U << kKindBits) - 1;

    struct Container {
        std::uint32_t first = 0; ///< In m_values.
        std::uint32_t count = 0;
        std::uint32_t keys = 0;           ///< Of a dict: the container with its keys, which others may share.
        std::uint32_t room : 31 = 0;      ///< The values from `first` on that are its own to change.
        std::uint32_t isReferred : 1 = 0; ///< The file has referred back to it.
    };

    [[nodiscard]] static std::uint64_t bitsOf(PickleValue value) { return static_cast<std::uint64_t>(value); }
    [[nodiscard]] static std::size_t indexIn(PickleValue value) { return bitsOf(value) >> kKindBits; }
    [[nodiscard]] static PickleValue valueOf(Kind kind, std::uint64_t payload)
    {
        return static_cast<PickleValue>(payload << kKindBits | static_cast<std::uint64_t>(kind));
    }
    [[nodiscard]] std::span<const PickleValue> contentOf(PickleValue value, Kind wanted) const
    {
        return kind(value) == wanted ? contentAt(indexIn(value)) : std::span<const PickleValue>();
    }
    [[nodiscard]] std::span<const PickleValue> contentAt(std::size_t container) const
    {
        return {m_values.data() + m_containers[container].first, m_containers[container].count};
    }

    [[nodiscard]] PickleValue addInteger(std::uint64_t bits);
    [[nodiscard]] PickleValue addWord(Kind kind, std::uint64_t bits);
    [[nodiscard]] PickleValue addString(std::string_view text);
    [[nodiscard]] PickleValue addContainer(Kind kind);
    void addItems(std::size_t list, std::span<const PickleValue> items);
    /// Each key is followed by its value.
    void addEntries(std::size_t dict, std::span<const PickleValue> entries);
    [[nodiscard]] std::uint32_t sharedKeysOf(std::span<const PickleValue> entries);
    /// Adds every `stride`th value.
    void append(std::size_t container, std::span<const PickleValue> values, std::size_t stride);

    PickleValue m_root = PickleValue::None;
    std::int64_t m_sizeBytes = 0;
    FlatVector<Container> m_containers;
    FlatVector<PickleValue> m_values;
    FlatVector<std::uint64_t> m_words; ///< Floats and large integers.
    FlatVector<char> m_text;           ///< Each string after its length.
    tsl::robin_map<std::uint64_t, PickleValue> m_stringsByHash;
    tsl::robin_map<std::uint64_t, std::uint32_t> m_listsByHash; ///< To a place in m_values.
    std::vector<std::uint32_t> m_recentKeys;                    ///< Containers, the last used first.
};

} // namespace stepscope
