#pragma once

#include "core/model/Slice.h"

#include <span>

// The rows of the vocabulary: one table for each framework, runtime and library.
namespace stepscope::vocabulary {

/// The categories of slices in which a row looks; one may name several.
enum Among : std::uint16_t {
    Operators = 1,
    Regions = 2,  ///< Annotations that a framework or a user named.
    Frames = 4,   ///< The interpreter's frames, such as `train.py(12): main`.
    Calls = 8,    ///< Runtime calls, less a prefix such as `AscendCL@`.
    Kernels = 16, ///< Less a result type, template arguments and parameters.
    Copies = 32,
    Collectives = 64,
    Waits = 128,
    Others = 256,
};

/// The first row that matches a slice's name or its type gives its traits.
struct Term {
    unsigned among = 0;
    /// Whole names, separated by `|`, in which `*` stands for any text.
    std::string_view names;
    Traits traits;
    std::optional<Role> becomes; ///< Where the name corrects the role.
};

using Terms = std::span<const Term>;

[[nodiscard]] Terms pyTorchTerms();
[[nodiscard]] Terms mindSporeTerms();
[[nodiscard]] Terms cudaTerms();
[[nodiscard]] Terms hipTerms();
[[nodiscard]] Terms xpuTerms();
[[nodiscard]] Terms xlaTerms();
[[nodiscard]] Terms cannTerms();
[[nodiscard]] Terms collectiveTerms();
[[nodiscard]] Terms engineTerms();

/// Whether `name` is one of `names`, which are written as in a Term.
[[nodiscard]] bool isOneOf(std::string_view name, std::string_view names);

} // namespace stepscope::vocabulary
