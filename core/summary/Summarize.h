#pragma once

#include "core/import/discovery/Run.h"
#include "core/model/RankSet.h"
#include "core/table/Table.h"

namespace stepscope {

/// This process's place among those that a launcher started.
struct Share {
    std::int64_t index = 0;
    std::int64_t count = 1;
    std::string launcher; ///< Empty where the process runs alone.
};

/// From the environment of `torchrun`, `mpirun` or `srun`, the innermost first. The error names a wrong variable.
[[nodiscard]] Result<Share> shareFromEnvironment();

struct SummaryOutcome {
    enum class Status : std::uint8_t { Written, Kept, Failed };
    int rank = 0;
    Status status = Status::Written;
    std::filesystem::path file;
    std::optional<std::int64_t> sizeBytes;
};

struct Summaries {
    Share share;
    std::vector<SummaryOutcome> ranks;
    std::vector<Diagnostic> diagnostics;
};

/// Writes a summary into `folder` for every `share.count`-th of `ranks`, from the `share.index`-th on. A whole summary
/// of unchanged files is kept, and so is one of a later version. A rank that fails does not stop the others.
/// `variant` tells apart imports of the same files with different options.
[[nodiscard]] Result<Summaries> summarize(const Run& run, const RankSet& ranks, const std::filesystem::path& folder,
                                          const Share& share, const Job& job, const std::string& variant = {});
[[nodiscard]] Report summariesReport(Summaries summaries);

} // namespace stepscope
