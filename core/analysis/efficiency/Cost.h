#pragma once

#include "core/analysis/efficiency/CallTensors.h"
#include "core/import/vocabulary/WorkTerms.h"

// The work of one call, from its shapes. docs/efficiency.md has the formulas.
namespace stepscope {

/// What a model takes for granted where the profile does not say.
enum class Assumption : std::uint8_t { None, Causal, NotCausal, PaddedChannels, AllRowsUsed };

struct Cost {
    double flops = 0;
    std::optional<double> bytes; ///< Empty where the types were not recorded.
    vocabulary::DataType type;   ///< That it computes in.
    Assumption assumption = Assumption::None;

    // For advice.
    double resultBytes = 0;
    double resultElements = 0;
    std::vector<double> inputElements;
    Sizes innerSizes; ///< Those of matrix work that are best aligned: the contiguous axes, or the channels.
};

/// Of a framework's operator. Empty where the tensors do not fit the model.
[[nodiscard]] std::optional<Cost> costOfOperator(const vocabulary::CostModel& model, const CallTensors& tensors,
                                                 bool worksInPlace);

/// Of a kernel that records its outputs. `filterElements` is the size of a convolution's filter without padding, where
/// its operator tells.
[[nodiscard]] std::optional<Cost> costOfKernel(const vocabulary::CostModel& model, const CallTensors& tensors,
                                               std::optional<double> filterElements);

/// The backward pass of an attention, in forward passes.
inline constexpr double kAttentionBackwardFactor = 2.5;

/// The sum of some tensors' bytes. Empty where one that has sizes has no known type.
[[nodiscard]] std::optional<double> bytesOfAll(std::span<const CallTensor> tensors);

} // namespace stepscope
