#pragma once

#include "core/model/Rank.h"

// The classes and cost models of operators and kernels.
namespace stepscope::vocabulary {

/// How a call's FLOPs and bytes follow from its shapes. core/analysis/efficiency has one function for each.
enum class Formula : std::uint8_t {
    None,
    // Of a framework's operator, whose outputs are not recorded.
    Product,        ///< Of the inputs `first` and the next. An input before them is a bias.
    GroupedProduct, ///< The same, where one of the two is a stack of matrices.
    Convolution,    ///< `first` is the stride, after which come padding, dilation and whether it is transposed.
    ConvolutionGradient,
    Attention,         ///< Query, key and value from `first` on, as [batch, heads, tokens, width].
    AttentionByTokens, ///< The same as [batch, tokens, heads, width].
    Map,               ///< It reads `reads` inputs from `first` on, and writes `writes` results of their size.
    Predicate,         ///< The same, with a result of one byte an element.
    Copy,              ///< From the second input to the first.
    Gather,            ///< Rows of the first input, along the axis in the second, by the indexes in the third.
    // Of a kernel, whose outputs are recorded.
    KernelProduct,
    KernelGroupedProduct,
    KernelConvolution,
    KernelInputGradient, ///< Of a convolution, as is the next.
    KernelFilterGradient,
    KernelAttention,
    KernelMap,    ///< It reads all its inputs, and writes its outputs.
    KernelUpdate, ///< The same, but without outputs it writes its first `writes` inputs.
    KernelFill,   ///< It only writes.
    KernelPart,   ///< It reads as much as it writes.
};

struct CostModel {
    Formula formula = Formula::None;
    std::uint8_t first = 0;
    std::uint8_t reads = 1;
    std::uint8_t writes = 1;
    std::uint8_t causal = 0; ///< The input that says whether an attention is causal.
    bool isBackward = false; ///< Of an attention.
};

struct WorkTerm {
    std::string_view names; ///< As in a Term.
    WorkClass workClass = WorkClass::Other;
    CostModel cost;
};

/// The row of a host operator or a kernel, or null.
[[nodiscard]] const WorkTerm* workTermOf(const Rank& rank, const Label& label);

/// For totals, which have no labels.
[[nodiscard]] WorkClass classOfKernelType(std::string_view type);

/// Whether an operator's result is its first input.
[[nodiscard]] bool worksInPlace(std::string_view operatorName);

/// Gives a label its class, phase, naming and part in a capture.
void describeWork(Label& label, const Rank& rank);

/// The tokens that a serving engine captures a graph for, from its region such as `capture_32_FULL`.
[[nodiscard]] std::optional<std::int64_t> capturedTokensOf(std::string_view region);

/// A module's name, such as `Linear_3`, from its annotation. A region's name stays as it is.
[[nodiscard]] std::string_view moduleNameOf(std::string_view annotation);
/// The last level of a scope that names a module, such as `fc-Dense` in `Gradients/Default/fc-Dense/gradMatMul`.
[[nodiscard]] std::string_view innermostCellOf(std::string_view scope);
/// `Linear` for `Linear_3` and for `fc-Linear`.
[[nodiscard]] std::string_view moduleClassOf(std::string_view moduleName);

} // namespace stepscope::vocabulary
