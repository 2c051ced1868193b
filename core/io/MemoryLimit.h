#pragma once

#include <cstdint>
#include <filesystem>

namespace stepscope {

/// The machine's memory, or the least limit of this process's control group and those above it, as Slurm and
/// containers set one. `root` stands for `/`.
[[nodiscard]] std::int64_t usableMemoryBytes(const std::filesystem::path& root = "/");

} // namespace stepscope
