#include "core/summary/SummaryFinder.h"

#include "core/summary/SummaryFile.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

Capture captureOfSummary(const std::filesystem::path& file, int rank)
{
    const auto import = [file](RankBuilder& builder, const Job& job) { return importSummary(file, builder, job); };
    return {.source = {rank, "summary", {file}, import},
            .path = file,
            .rank = rank,
            .family = "summaries in " + pathText(file.parent_path())};
}

/// As `2, 5-7`.
std::vector<std::string> missingRanks(const std::set<std::pair<int, int>>& expected,
                                      const std::map<int, SummaryHeader>& present)
{
    std::vector<std::string> missing;
    std::int64_t next = 0;
    const auto addUpTo = [&](std::int64_t last) {
        if (next <= last)
            missing.push_back(next == last ? std::to_string(next) : fmt::format("{}-{}", next, last));
        next = std::max(next, last + 1);
    };
    for (const auto& [first, last] : expected) {
        next = std::max<std::int64_t>(next, first);
        for (auto rank = present.lower_bound(first); rank != present.end() && rank->first <= last; ++rank) {
            addUpTo(std::int64_t{rank->first} - 1);
            next = std::max(next, std::int64_t{rank->first} + 1);
        }
        addUpTo(last);
    }
    return missing;
}

/// Nodes that each summarize their own ranks name other paths too, but none counts another's rank as its own.
void reportMixedRuns(const std::map<int, SummaryHeader>& headers, const Folder& folder, Search& search)
{
    std::set<std::string> seen;
    for (const auto& [rank, header] : headers) {
        if (!seen.insert(header.run).second)
            continue;
        for (const auto& [first, last] : header.runRanks) {
            for (auto other = headers.lower_bound(first); other != headers.end() && other->first <= last; ++other) {
                if (other->second.run == header.run)
                    continue;
                search.diagnostics().warn(
                    "mixed-runs", folder.path,
                    msg("These summaries are of different runs: %1 and %2. Summarize one into an empty folder.",
                        header.run, other->second.run));
                return;
            }
        }
    }
}

} // namespace

std::vector<Capture> findSummaries(const Folder& folder, Search& search)
{
    std::vector<Capture> captures;
    std::set<std::pair<int, int>> expected;
    std::map<int, SummaryHeader> present;
    for (const std::string& name : folder.files) {
        if (!name.ends_with(kSummaryEnding))
            continue;
        search.job().check();
        const auto header = readSummaryHeader(folder.path / name);
        if (!header) {
            search.diagnostics().skipped(header.error());
            search.explain(folder.path / name, header.error().cause);
            continue;
        }
        captures.push_back(captureOfSummary(folder.path / name, header->rank));
        expected.insert(header->runRanks.begin(), header->runRanks.end());
        present.emplace(header->rank, *header);
    }
    reportMixedRuns(present, folder, search);
    if (const std::vector<std::string> missing = missingRanks(expected, present); !missing.empty()) {
        search.diagnostics().warn("missing-ranks", folder.path,
                                  msg("The summary is missing for rank %1. Run summarize again to add it.",
                                      fmt::format("{}", fmt::join(missing, ", "))));
    }
    return captures;
}

} // namespace stepscope
