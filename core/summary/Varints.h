#pragma once

#include "core/base/Diagnostics.h"
#include "core/model/Slice.h"

#include <protozero/varint.hpp>

#include <bit>
#include <optional>
#include <string>
#include <vector>

// A writer and a reader with one call, so that one list of members describes a record for both.
namespace stepscope {

/// The low bytes of most doubles are zero, so in reverse order they make a short varint.
[[nodiscard]] inline std::uint64_t swappedBytes(std::uint64_t word)
{
    auto bytes = std::bit_cast<std::array<char, sizeof word>>(word);
    std::ranges::reverse(bytes);
    return std::bit_cast<std::uint64_t>(bytes);
}

class VarintWriter {
public:
    std::string bytes;

    template <typename... Values>
    void operator()(const Values&... values)
    {
        (put(values), ...);
    }
    template <typename T, typename Members>
    void list(const std::vector<T>& values, Members members)
    {
        put(values.size());
        for (const T& value : values)
            members(value);
    }

private:
    template <typename T>
    void put(const T& value)
    {
        if constexpr (std::convertible_to<T, std::string_view>) {
            put(value.size());
            bytes += value;
        } else if constexpr (requires { value.has_value(); }) {
            put(value.has_value());
            if (value)
                put(*value);
        } else if constexpr (std::same_as<T, double>) {
            put(swappedBytes(std::bit_cast<std::uint64_t>(value)));
        } else {
            protozero::write_varint(std::back_inserter(bytes),
                                    protozero::encode_zigzag64(static_cast<std::int64_t>(value)));
        }
    }
};

/// Throws protozero::exception where the bytes end early or a number is out of range.
class VarintReader {
public:
    explicit VarintReader(std::string_view bytes) : m_next(bytes.data()), m_end(bytes.data() + bytes.size()) {}

    template <typename... Values>
    void operator()(Values&... values)
    {
        (get(values), ...);
    }
    template <typename T, typename Members>
    void list(std::vector<T>& values, Members members)
    {
        for (std::size_t left = count(); left > 0; --left)
            members(values.emplace_back());
    }

    [[nodiscard]] std::int64_t number(std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX)
    {
        const std::int64_t value = protozero::decode_zigzag64(protozero::decode_varint(&m_next, m_end));
        if (value < least || value > most)
            throw protozero::invalid_length_exception();
        return value;
    }
    /// Of things that each take a byte or more.
    [[nodiscard]] std::size_t count()
    {
        const std::int64_t value = number(0);
        if (value > m_end - m_next)
            throw protozero::end_of_buffer_exception();
        return static_cast<std::size_t>(value);
    }
    /// The element of `table` at the place that comes next.
    template <typename Table>
    [[nodiscard]] auto& among(Table& table)
    {
        return table[static_cast<std::size_t>(number(0, std::ssize(table) - 1))];
    }
    [[nodiscard]] bool atEnd() const { return m_next == m_end; }

private:
    template <typename T>
    void get(T& value)
    {
        if constexpr (std::same_as<T, std::string>) {
            const std::size_t size = count();
            value.assign(m_next, size);
            m_next += size;
        } else if constexpr (requires { value.has_value(); }) {
            if (number() != 0)
                get(value.emplace());
        } else if constexpr (std::same_as<T, float>) {
            value = std::bit_cast<float>(static_cast<std::int32_t>(number()));
        } else if constexpr (std::same_as<T, double>) {
            value = std::bit_cast<double>(swappedBytes(static_cast<std::uint64_t>(number())));
        } else if constexpr (std::same_as<T, Side> || std::same_as<T, Severity>) {
            value = static_cast<T>(number(0, std::same_as<T, Side> ? 1 : 2));
        } else if constexpr (std::same_as<T, CollectiveKind>) {
            value = static_cast<T>(number(0, static_cast<int>(CollectiveKind::Barrier)));
        } else if constexpr (std::same_as<T, Parallelism>) {
            value = static_cast<T>(number(0, static_cast<int>(Parallelism::Pipeline)));
        } else if constexpr (std::same_as<T, int>) {
            value = static_cast<int>(number(-1, INT32_MAX - 1));
        } else {
            value = static_cast<T>(number(-INT64_MAX));
        }
    }

    const char* m_next;
    const char* m_end;
};

} // namespace stepscope
