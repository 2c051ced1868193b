#pragma once

#include "core/import/vocabulary/UserTerms.h"
#include "core/model/RankBuilder.h"

// Turns names into traits, by the tables of Terms.h.
namespace stepscope {

/// Gives every label, counter and recorded collective its traits, and finishes the rank. A pattern of the user's that
/// does not parse matches nothing.
[[nodiscard]] RankPtr finishRank(RankBuilder& builder, const Job& job = {}, const UserTerms& userTerms = {});

/// The number in a step's marker, such as 7 in `ProfilerStep#7`.
[[nodiscard]] std::optional<std::int64_t> markedStep(std::string_view name);

/// For an importer that must know before the rank is finished.
[[nodiscard]] bool isCollectiveKernel(std::string_view name);

/// A kernel's C++ signature less its result type, template arguments and parameters. Other names stay as they are.
[[nodiscard]] std::string_view bareKernelName(std::string_view name);

/// The argument of a host operator that holds its Python stack, in lower case.
inline constexpr std::string_view kCallStackKey = "call stack";

/// Whether a frame of a Python stack is the user's own, rather than of an installed package.
[[nodiscard]] bool isUsersFrame(std::string_view frame);

} // namespace stepscope
