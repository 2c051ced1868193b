#pragma once

#include "core/model/Scope.h"

// What an answer must say beside its figures.
namespace stepscope {

/// Why a step stays out of means, where other steps remain.
enum class StepCaveat : std::uint8_t {
    None,
    NoKernels,
    Unrecorded, ///< Over a tenth of it.
    CutShort,
};

[[nodiscard]] StepCaveat caveatOf(const Rank& rank, const Step& step);
/// `no kernels`, `unrecorded`, `cut short`, or empty.
[[nodiscard]] std::string_view caveatKey(StepCaveat caveat);
[[nodiscard]] Message caveatTitle(StepCaveat caveat);

/// Whether events or a whole file of the rank could not be read.
[[nodiscard]] bool isIncomplete(const Rank& rank);
/// Whether another folder claims the same rank, so that its files may be of another job.
[[nodiscard]] bool isClaimedTwice(const Rank& rank);
/// Those, and doubts about its devices: what any answer about the rank must say.
[[nodiscard]] std::vector<Diagnostic> caveatsOfFiles(const Rank& rank);
/// The same, and what an answer about the selected steps must say.
[[nodiscard]] std::vector<Diagnostic> caveatsOfSteps(const Rank& rank, const Scope& scope);

} // namespace stepscope
