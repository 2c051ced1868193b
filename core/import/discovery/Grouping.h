#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// The format of tables that were made from the ranks of a whole job. Beside those ranks they make no second run.
inline constexpr std::string_view kClusterTablesFormat = "ascend-cluster";

/// Captures that make one run. No two have one rank.
struct CaptureGroup {
    std::filesystem::path path; ///< The nearest folder that holds them all, or the only capture's own path.
    std::vector<Capture> captures;
    int ordinal = 0; ///< From 1, among several runs with one path; otherwise 0.
};

/// Divides the captures that lie side by side in a folder into runs. Where ranks repeat, the earliest capture of each
/// rank makes the first run, and so on. Where only a few ranks have a second folder, that is left out and reported.
[[nodiscard]] std::vector<CaptureGroup> groupCaptures(std::vector<Capture> captures,
                                                      const std::filesystem::path& folder);

/// Joins the runs of subfolders that are parts of one job, such as `node0` and `node1`: they are named alike or hold
/// several ranks each, and no rank repeats.
[[nodiscard]] std::vector<CaptureGroup> joinSubfolders(std::vector<CaptureGroup> groups,
                                                       const std::filesystem::path& folder);

/// Gives an addition to the only other run, where that has its ranks. Names are relative to `root`.
[[nodiscard]] std::vector<Run> runsOf(std::vector<CaptureGroup> groups, const std::filesystem::path& root);

/// What the names of a run's ranks have in common.
[[nodiscard]] std::string withoutNumbers(std::string name);

} // namespace stepscope
