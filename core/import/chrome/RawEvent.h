#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/import/vocabulary/TraceFields.h"

namespace stepscope::chrome {

/// Every view of an event can be read this far past its end.
inline constexpr std::size_t kReadAheadBytes = 16;
inline constexpr std::array<char, kReadAheadBytes> kZeros{};
/// Stands for an absent field.
inline constexpr std::string_view kNoText{kZeros.data(), 0}; // NOLINT(bugprone-string-constructor)

/// One event as views of the text, with strings still escaped.
struct RawEvent {
    struct Argument {
        std::string_view key;
        std::string_view value;
    };
    /// `arguments` never has less room than this.
    static constexpr std::size_t kArgumentRoom = 64;

    std::array<std::string_view, static_cast<std::size_t>(Field::Count)> fields;
    FieldSet present = 0;
    const char* args = nullptr; ///< At the `{` of the arguments.
    std::vector<Argument> arguments = std::vector<Argument>(kArgumentRoom);
    std::size_t argumentCount = 0;

    void clear()
    {
        present = 0;
        args = nullptr;
        argumentCount = 0;
    }
    void set(Field field, std::string_view raw)
    {
        fields[static_cast<std::size_t>(field)] = raw;
        present |= bitOf(field);
    }
    [[nodiscard]] bool has(Field field) const { return (present & bitOf(field)) != 0; }
    [[nodiscard]] std::string_view operator[](Field field) const
    {
        return has(field) ? fields[static_cast<std::size_t>(field)] : kNoText;
    }
};

} // namespace stepscope::chrome
