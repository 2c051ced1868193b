#pragma once

#include "core/base/Diagnostics.h"

#include <array>

namespace stepscope::chrome {

/// The first five are in the order of Repair's bits.
enum class Problem : std::uint8_t {
    BadEscape,
    ControlCharacter,
    NotUtf8,
    NotANumber,
    BrokenSyntax,
    Unreadable,
    CutShort,
    Separator,
    NoPhase,
    OtherPhase,
    NoTime,
    RoundedTime,
    NoDuration,
    NegativeDuration,
    NoCounterValue,
    Count,
};

/// Counts what was repaired or skipped, and remembers where each kind first occurred.
class Problems {
public:
    void add(Problem problem, std::int64_t offset);
    /// Of text that comes later in the file.
    void add(const Problems& later);
    void report(Diagnostics& diagnostics, const std::filesystem::path& file) const;
    [[nodiscard]] bool has(Problem problem) const { return m_tallies[static_cast<std::size_t>(problem)].count != 0; }
    [[nodiscard]] std::int64_t firstOffsetOf(Problem problem) const
    {
        return m_tallies[static_cast<std::size_t>(problem)].firstOffset;
    }

private:
    struct Tally {
        std::int64_t count = 0;
        std::int64_t firstOffset = 0;
    };
    std::array<Tally, static_cast<std::size_t>(Problem::Count)> m_tallies{};
};

} // namespace stepscope::chrome
