#pragma once

#include "core/model/RankBuilder.h"

// A summary is one gzip file for one rank: a line of JSON, then its body. docs/clusters.md gives the format.
namespace stepscope {

inline constexpr int kSummaryVersion = 3;
inline constexpr std::string_view kSummaryEnding = ".stepscope";

struct SummaryHeader {
    std::int64_t version = kSummaryVersion;
    int rank = 0;
    std::vector<std::pair<int, int>> runRanks; ///< Inclusive ranges of all the ranks of its run.
    std::string source;                        ///< The path of the rank's full profile.
    std::string fingerprint;                   ///< Of the sizes and times of its files.
    std::string run; ///< Tells its run from others: the path of the run's first file. May be empty.

    [[nodiscard]] bool hasInRun(int number) const
    {
        return std::ranges::any_of(runRanks,
                                   [&](auto range) { return range.first <= number && number <= range.second; });
    }
};

/// Also gives the header of a later version, whose body cannot be read.
[[nodiscard]] Result<SummaryHeader> readSummaryHeader(const std::filesystem::path& path);
[[nodiscard]] Result<> writeSummary(const std::filesystem::path& path, const SummaryHeader& header, const Rank& rank,
                                    const Job& job);
[[nodiscard]] Result<> importSummary(const std::filesystem::path& path, RankBuilder& builder, const Job& job);
/// Whether the file can be read to its end, with the right checksum.
[[nodiscard]] bool isSummaryWhole(const std::filesystem::path& path, const Job& job);

} // namespace stepscope
