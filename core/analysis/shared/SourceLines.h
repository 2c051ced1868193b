#pragma once

#include "core/analysis/shared/Origins.h"
#include "core/args/ArgsReader.h"

namespace stepscope {

/// The frames of the stack that a producer wrote into an operator's arguments, innermost first.
[[nodiscard]] std::vector<std::string> recordedStackOf(const std::vector<Argument>& arguments);

/// Finds the line of the user's source behind an origin: among the frames around it, or else in its operator's
/// arguments. The second reads the profile's file, so ask for rows and not for every call.
class SourceLines {
public:
    explicit SourceLines(const Rank& rank) : m_rank(rank), m_reader(rank) {}

    /// Empty where no stack was recorded.
    [[nodiscard]] std::string of(const Origin& origin);

private:
    const Rank& m_rank;
    ArgsReader m_reader;
    int m_triesLeft = 16; ///< Without a stack in any of the first few, the profile has none.
    bool m_hasStacks = false;
};

} // namespace stepscope
