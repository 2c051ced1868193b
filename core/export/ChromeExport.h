#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"

namespace stepscope {

struct ExportNote {
    std::string name;
    std::string text;
    int rank = 0;
    TimeRange range; ///< On that rank's clock; a mark where it is empty.
};

struct ExportOptions {
    Scope scope;
    /// Other viewers read `ts` as a double, which resolves epoch times only to 256 ns.
    bool startAtZero = false;
    /// Other viewers drop or misdraw slices that overlap in part on one thread.
    bool separateOverlaps = false;
    std::map<int, TimeNs> shiftsNs; ///< Added to each rank's instants.
    std::vector<ExportNote> notes;
};

struct ExportCounts {
    std::int64_t slices = 0;
    std::int64_t samples = 0;
    std::int64_t flows = 0;
};

/// Streams Chrome-trace JSON, as gzip where `path` ends in `.gz`. A failure or a cancellation leaves an earlier file
/// as it was. Advances the job by bytes of slices. A path that a user gave must have passed checkOutputPath().
[[nodiscard]] Result<ExportCounts> exportChromeTrace(const RankSet& ranks, const std::filesystem::path& path,
                                                     const ExportOptions& options, const Job& job);

} // namespace stepscope
