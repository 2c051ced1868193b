#pragma once

#include "core/analysis/advice/Advice.h"
#include "core/analysis/efficiency/Efficiency.h"
#include "core/analysis/inspect/Info.h"
#include "core/report/Compose.h"

// The sections of a report. One without blocks is left out.
namespace stepscope::report {

using Tone = Paragraph::Tone;

/// What all sections read, and the caveats that they collect.
struct Draft {
    const Request& request;
    const RankSet& ranks;
    const Scope& scope;
    const Job& job;
    std::vector<RankInfo> infos; ///< Of the ranks that load.
    std::vector<Diagnostic> caveats;

    /// Passes over those that lackOfKernels() says better.
    void addCaveats(const std::vector<Diagnostic>& more);
    /// Names the ranks that have no kernels, where others have. Otherwise empty.
    [[nodiscard]] Message lackOfKernels() const;
    [[nodiscard]] bool hasSeveralRanks() const { return infos.size() > 1; }
    /// A key for Section::addTable(): the rank's column tells nothing where there is one rank.
    [[nodiscard]] std::string_view rankKey() const { return hasSeveralRanks() ? "rank" : ""; }
};

/// Without the advice on how to choose steps, which a reader without Stepscope cannot follow.
[[nodiscard]] Diagnostic forReaders(Diagnostic caveat);
/// The first of each code among the caveats that can make a figure wrong.
void addWarnings(Section& section, const std::vector<Diagnostic>& caveats);
/// The framework's operators where the first rank that loads knows them, and otherwise the kernels' types.
[[nodiscard]] GroupBy groupingFor(const RankSet& ranks, const Job& job);
/// `12.3%`; empty where the whole is nothing.
[[nodiscard]] std::string shareText(TimeNs partNs, TimeNs wholeNs);

[[nodiscard]] Section changeSection(Draft& draft, const Source& base);
[[nodiscard]] Section runSection(Draft& draft);
[[nodiscard]] Section stepSection(Draft& draft, const Efficiency& efficiency);
[[nodiscard]] Section findingSection(Draft& draft);
[[nodiscard]] Section operatorSection(Draft& draft, const Efficiency& efficiency);
[[nodiscard]] Section rankSection(Draft& draft);
[[nodiscard]] Section memorySection(Draft& draft);
[[nodiscard]] Section noteSection(const Draft& draft);
[[nodiscard]] Section caveatSection(const Draft& draft);

} // namespace stepscope::report
