#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// A memory snapshot of PyTorch or torch_npu. It joins the same rank of a trace that lies beside it.
[[nodiscard]] Result<std::vector<Capture>> findMemorySnapshot(const std::filesystem::path& file);

/// Adds to what the builder has of a trace, if anything.
[[nodiscard]] Result<> importMemorySnapshot(const std::filesystem::path& file, RankBuilder& builder, const Job& job);

} // namespace stepscope
