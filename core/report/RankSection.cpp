#include "core/analysis/communication/CommunicationTables.h"
#include "core/analysis/ranks/RankTables.h"
#include "core/analysis/ranks/WaitedFor.h"
#include "core/base/Units.h"
#include "core/report/Sections.h"

namespace stepscope::report {
namespace {

constexpr std::size_t kMostRankRows = 16;

/// Of too many ranks, the one that is waited for, the outliers and then the slowest.
std::vector<RankRow> notableRanks(std::vector<RankRow> rows, const std::optional<WaitedFor>& waited)
{
    std::ranges::stable_sort(rows, std::greater(), [&](const RankRow& row) {
        return std::tuple(waited && waited->straggler.rank == row.rank, row.isOutlier, row.stepNs);
    });
    rows.resize(std::min(rows.size(), kMostRankRows));
    std::ranges::sort(rows, {}, &RankRow::rank);
    return rows;
}

Bars barsOfRanks(const std::vector<RankRow>& rows)
{
    struct Part {
        Legend legend;
        std::optional<TimeNs> RankRow::* timeNs;
    };
    const std::array parts{Part{{msg("Compute").text(), Ink::Compute}, &RankRow::computeNs},
                           Part{{msg("Transfer").text(), Ink::Communication}, &RankRow::transferNs},
                           Part{{msg("Wait").text(), Ink::Wait}, &RankRow::waitNs},
                           Part{{msg("Bubble").text(), Ink::Bubble}, &RankRow::bubbleNs},
                           Part{{msg("Idle").text(), Ink::Idle}, &RankRow::idleNs}};
    Bars chart{.title = msg("Typical step of each rank").text()};
    for (const Part& part : parts) {
        if (std::ranges::any_of(rows, [&](const RankRow& row) { return row.*part.timeNs > 0; }))
            chart.legend.push_back(part.legend);
    }
    for (const RankRow& row : rows) {
        const Message title = row.stage ? msg("Rank %1, stage %2", row.rank, *row.stage) : msg("Rank %1", row.rank);
        Bars::Bar bar{title.text(), formatDuration(row.stepNs)};
        double from = 0;
        for (const Part& part : parts) {
            const auto size = static_cast<double>((row.*part.timeNs).value_or(0));
            bar.pieces.push_back({from, size, part.legend.ink});
            from += size;
        }
        if (from == 0)
            bar.pieces = {{0, static_cast<double>(row.stepNs), Ink::Whole}};
        chart.bars.push_back(std::move(bar));
    }
    return chart;
}

void addSideBySide(Section& section, const RankComparison& comparison, const std::optional<WaitedFor>& waited)
{
    const std::vector<RankRow> rows = notableRanks(comparison.rows, waited);
    if (rows.size() < comparison.rows.size())
        section.addText(msg("Of the %1 ranks, these are the %2 that stand out or are slowest.", comparison.rows.size(),
                            rows.size()));
    section.blocks.emplace_back(barsOfRanks(rows));
    section.addTable(rankRowsTable(rows),
                     {"rank", "stage", "duration_ns", "compute_ns", "transfer_ns", "wait_ns", "bubble_ns", "idle_ns",
                      "caused_wait_ns", "outlier_title"},
                     kMostRankRows);
}

} // namespace

Section rankSection(Draft& draft)
{
    Section section{msg("Ranks and communication").text()};
    const RankComparison comparison = compareRanks(draft.ranks, draft.scope, draft.job);
    const std::optional<WaitedFor> waited = waitedFor(comparison);
    if (waited)
        section.addText(msg("%1. That costs %2 a step.", titleOf(*waited), formatDuration(waited->costNs)));
    if (comparison.rows.size() > 1)
        addSideBySide(section, comparison, waited);
    if (const Schedule schedule = scheduleOf(comparison); !schedule.stages.empty()) {
        section.addHeading(msg("The stages of the pipeline"));
        section.addTable(
            stagesTable(schedule.stages),
            {"stage", "ranks_title", "duration_ns", "compute_ns", "transfer_ns", "bubble_ns", "bubble_percent"},
            kMostRankRows);
    }
    if (std::vector<GroupRow> groups = groupRows(comparison.communication); !groups.empty()) {
        section.addHeading(msg("Communication by group"));
        section.addText(msg("Summed over the steps and ranks of this report."), Tone::Muted);
        section.addTable(groupsTable(std::move(groups)),
                         {"title", "count", "bytes", "total_ns", "wait_ns", "bus_bytes_per_second"}, 10);
    }
    if (!section.blocks.empty())
        draft.addCaveats(comparison.diagnostics);
    return section;
}

} // namespace stepscope::report
