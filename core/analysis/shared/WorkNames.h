#pragma once

#include "core/model/Slice.h"

namespace stepscope {

/// `matmul`, `attention` and so on.
[[nodiscard]] std::string_view classKey(WorkClass workClass);
[[nodiscard]] Message classTitle(WorkClass workClass);
inline constexpr std::size_t kWorkClassCount = indexOf(WorkClass::Other) + 1;

/// Whether it is a matmul, a convolution or an attention.
[[nodiscard]] constexpr bool isMatrixWork(WorkClass workClass)
{
    return workClass == WorkClass::Matmul || workClass == WorkClass::Attention || workClass == WorkClass::Convolution;
}

/// `forward`, `backward`, `recompute`, `optimizer`, `data` or `unknown`.
[[nodiscard]] std::string_view phaseKey(Phase phase);
[[nodiscard]] Message phaseTitle(Phase phase);
inline constexpr std::size_t kPhaseCount = indexOf(Phase::Unknown) + 1;

} // namespace stepscope
