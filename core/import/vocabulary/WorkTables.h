#pragma once

#include "core/import/vocabulary/WorkTerms.h"

// In each table the first row that matches counts.
namespace stepscope::vocabulary {

using WorkTerms = std::span<const WorkTerm>;

/// PyTorch's operators, less `aten::` and the `_` of working in place. One that only calls others has no row.
[[nodiscard]] WorkTerms atenOperatorTerms();
/// Other libraries' operators, by their whole names.
[[nodiscard]] WorkTerms libraryOperatorTerms();
/// The types of Ascend's and MindSpore's kernels, and the primitives of JAX.
[[nodiscard]] WorkTerms kernelTypeTerms();
/// A kernel's name in lower case, without its template arguments.
[[nodiscard]] WorkTerms kernelNameTerms();
/// With them, for a kernel whose own name says too little.
[[nodiscard]] WorkTerms kernelTemplateTerms();

} // namespace stepscope::vocabulary
