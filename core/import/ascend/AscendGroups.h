#pragma once

#include "core/model/RankBuilder.h"

// Ascend's files name a group in three ways: by its communicator's key, by a hash of that, and by the last three digits
// of the hash. The hash is its id.
namespace stepscope {

/// A key that is a number is a hash already.
[[nodiscard]] std::string ascendGroupId(std::string_view key);

/// The digits in a name such as `hcom_allReduce__586_0_1`; empty where it has none.
[[nodiscard]] std::string_view groupDigitsIn(std::string_view name);

/// Gives collectives and sub-tasks the whole ids of their groups. Call it after the last file.
void settleAscendGroups(RankBuilder& builder);

} // namespace stepscope
