#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace stepscope {

struct NvtxOperator {
    std::string_view name;
    std::string inputShapes;
    std::uint32_t link = 0; ///< As Slice::link.
};

/// Reads a range of PyTorch's emit_nvtx(), such as `aten::mm, seq = 3, op_id = 7, sizes = [[8, 4], [4, 2]]`.
/// Empty for any other range.
[[nodiscard]] std::optional<NvtxOperator> operatorOfRange(std::string_view text);

} // namespace stepscope
