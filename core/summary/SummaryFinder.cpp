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
std::vector<std::string> missingRanks(const std::set<std::pair<int, int>>& expected, const std::set<int>& present)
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
        for (auto rank = present.lower_bound(first); rank != present.end() && *rank <= last; ++rank) {
            addUpTo(std::int64_t{*rank} - 1);
            next = std::max(next, std::int64_t{*rank} + 1);
        }
        addUpTo(last);
    }
    return missing;
}

/// Nodes that each summarize their own ranks name other paths too, but none counts another's rank as its own.
void reportMixedRuns(const std::map<std::string, std::vector<SummaryHeader>>& byRun, const Folder& folder,
                     Search& search)
{
    for (const auto& [run, own] : byRun) {
        for (const auto& [otherRun, others] : byRun) {
            const auto isClaimed = [&first = own.front()](const SummaryHeader& other) {
                return first.hasInRun(other.rank);
            };
            if (run != otherRun && std::ranges::any_of(others, isClaimed)) {
                search.diagnostics().warn(
                    "mixed-runs", folder.path,
                    msg("These summaries are of different runs: %1 and %2. Summarize one into an empty folder.", run,
                        otherRun));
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
    std::set<int> present;
    std::map<std::string, std::vector<SummaryHeader>> byRun;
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
        present.insert(header->rank);
        byRun[header->run].push_back(*header);
    }
    reportMixedRuns(byRun, folder, search);
    if (const std::vector<std::string> missing = missingRanks(expected, present); !missing.empty()) {
        search.diagnostics().warn("missing-ranks", folder.path,
                                  msg("The summary is missing for rank %1. Run summarize again to add it.",
                                      fmt::format("{}", fmt::join(missing, ", "))));
    }
    return captures;
}

} // namespace stepscope
