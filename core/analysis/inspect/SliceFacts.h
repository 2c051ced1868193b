#pragma once

#include "core/args/ArgsReader.h"
#include "core/base/Job.h"

namespace stepscope {

/// What the details of one slice show beyond its own fields.
struct SliceFacts {
    TimeNs selfNs = 0;
    std::vector<SliceId> parents; ///< Innermost first.
    /// Of the slice or of the host operator that launched it, innermost first: the recorded call stack, or else the
    /// Python frames around it.
    std::vector<std::string> stack;
    /// The innermost frame of the user's own code, which is neither an installed package's nor built in; or empty.
    std::string sourceLine;
    Result<std::vector<Argument>> arguments;
};

/// O(its children), and one or two reads of the source.
[[nodiscard]] SliceFacts factsOf(const Rank& rank, SliceId id, const Job& job = {});

/// The slices of a rank that share one's name and role, the slice itself included.
struct OtherCalls {
    std::int64_t count = 0;
    TimeNs totalNs = 0;
    std::int64_t slowerCount = 0;
    SliceId slowest = SliceId::None;
    SliceId previous = SliceId::None;
    SliceId next = SliceId::None;
};

/// O(n).
[[nodiscard]] OtherCalls otherCallsOf(const Rank& rank, SliceId id, const Job& job = {});

/// The innermost line of the user's source behind a slice, where stacks were recorded; or nothing.
[[nodiscard]] std::string sourceLineOf(const Rank& rank, SliceId id);

} // namespace stepscope
