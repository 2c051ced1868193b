#include "views/ranks/RankPictures.h"

#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

namespace stepscope::views {
namespace {

constexpr std::size_t kMostNamedBars = 16;

QString barName(const RankRow& row, bool isNamed)
{
    if (!isNamed)
        return QString::number(row.rank);
    return qs(row.stage ? msg("Rank %1, stage %2", row.rank, *row.stage) : msg("Rank %1", row.rank));
}

using RowKey = std::pair<std::optional<int>, std::optional<int>>;

/// Without a tensor group, a rank's place is taken to be that on a node of eight.
RowKey rowKeyOf(const RankRow& row)
{
    constexpr int kRanksOfNode = 8;
    return {row.stage, row.tensorIndex.value_or(row.rank % kRanksOfNode)};
}

} // namespace

QString rankTitle(const RankRow& row)
{
    return qs(row.isOutlier ? msg("Rank %1: %2", row.rank, slownessTitle(row.slowness)) : msg("Rank %1", row.rank));
}

RankBars::RankBars(const std::vector<RankRow>& rows, const std::optional<WaitedFor>& waited)
{
    const bool isNamed = rows.size() <= kMostNamedBars;
    constexpr std::array kParts{&RankRow::computeNs, &RankRow::transferNs, &RankRow::waitNs, &RankRow::bubbleNs,
                                &RankRow::idleNs};
    data = {.series = {{qs(msg("Compute")), colors::kCompute},
                       {qs(msg("Transfer")), colors::kCommunication},
                       {qs(msg("Wait")), kWaitColor},
                       {qs(msg("Bubble")), kBubbleColor},
                       {qs(msg("Idle")), colors::kIdle},
                       {qs(msg("Not broken down")), colors::kUnrecorded}},
            .categoryTitle = isNamed ? QString() : qs(msg("Rank")),
            .horizontal = isNamed};
    std::vector<RankRow> ordered = rows;
    std::ranges::stable_sort(ordered, {}, &RankRow::stage);
    for (const RankRow& row : ordered) {
        if (waited && row.rank == waited->straggler.rank)
            data.marked.push_back(static_cast<int>(ranks.size()));
        ranks.push_back(row.rank);
        data.categories << barName(row, isNamed);
        auto restNs = static_cast<double>(row.stepNs);
        for (std::size_t part = 0; part < kParts.size(); ++part) {
            data.series[part].values.push_back(static_cast<double>((row.*kParts[part]).value_or(0)));
            restNs -= data.series[part].values.back();
        }
        data.series.back().values.push_back(
            row.idleNs ? 0 : std::max(0.0, restNs - 0.01 * static_cast<double>(row.stepNs)));
    }
    if (waited && data.marked.empty()) {
        const int rank = waited->straggler.rank;
        data.marked.push_back(static_cast<int>(ranks.size()));
        ranks.push_back(rank);
        data.categories << (isNamed ? qs(waited->straggler.isProfiled ? msg("Rank %1, not shown", rank)
                                                                      : msg("Rank %1, not profiled", rank))
                                    : QString::number(rank));
        for (BarSeries& series : data.series)
            series.values.push_back(0);
    }
    data.markedTitle = qs(msg("Waited for"));
    data = withoutEmptySeries(std::move(data));
}

RankMaps::RankMaps(const std::vector<RankRow>& rows)
{
    std::map<RowKey, std::vector<const RankRow*>> lines;
    for (const RankRow& row : rows)
        lines[rowKeyOf(row)].push_back(&row);
    // Ranks that were not read leave their places empty, where the groups tell them.
    const auto isOrdered = [](const auto& line) {
        const auto isNoLater = [](const RankRow* a, const RankRow* b) {
            return !a->dataIndex || a->dataIndex >= b->dataIndex;
        };
        return line.second[0]->tensorIndex && line.second[0]->dataIndex &&
               std::ranges::adjacent_find(line.second, isNoLater) == line.second.end();
    };
    const bool isByGroups = std::ranges::all_of(lines, isOrdered);
    std::size_t width = 0;
    for (const auto& [key, line] : lines)
        width = std::max(width, isByGroups ? static_cast<std::size_t>(*line.back()->dataIndex) + 1 : line.size());

    const bool hasTensor = std::ranges::any_of(rows, [](const RankRow& row) { return row.tensorIndex.has_value(); });
    HeatData blank{.rowTitle = qs(hasTensor ? msg("Number in the tensor group") : msg("Rank modulo 8")),
                   .columnTitle =
                       qs(isByGroups ? msg("Number in the data-parallel group") : msg("In the order of their ranks")),
                   .startsAtZero = false};
    for (std::size_t column = 0; column < width; ++column)
        blank.columns << QString::number(column);
    std::vector<const RankRow*> cells;
    for (const auto& [key, line] : lines) {
        blank.rows << (key.first ? qs(msg("stage %1, %2", *key.first, *key.second)) : QString::number(*key.second));
        const std::size_t first = cells.size();
        cells.resize(first + width);
        for (std::size_t index = 0; index < line.size(); ++index)
            cells[first + (isByGroups ? static_cast<std::size_t>(*line[index]->dataIndex) : index)] = line[index];
    }
    for (const RankRow* row : cells) {
        ranks.push_back(row != nullptr ? std::optional(row->rank) : std::nullopt);
        blank.cellNames << (row != nullptr ? rankTitle(*row) : QString());
        blank.marked.push_back(row != nullptr && row->isOutlier);
    }
    const auto add = [&](const Message& title, const auto& valueOf) {
        HeatData map = blank;
        map.valueTitle = qs(title);
        for (const RankRow* row : cells) {
            const std::optional<TimeNs> value =
                row != nullptr ? std::optional<TimeNs>(std::invoke(valueOf, *row)) : std::nullopt;
            map.values.push_back(value ? static_cast<double>(*value) : NAN);
        }
        if (std::ranges::any_of(map.values, [](double value) { return value > 0; }))
            measures.push_back(std::move(map));
    };
    if (std::ranges::any_of(rows, &RankRow::isOutlier))
        add(msg("Beyond its like"), &RankRow::excessNs);
    add(msg("Compute"), &RankRow::computeNs);
    add(msg("Wait"), &RankRow::waitNs);
    add(msg("Wait caused"), [](const RankRow& row) { return row.lateness.causedWaitNs; });
    add(msg("Transfer"), &RankRow::transferNs);
    add(msg("Bubble"), &RankRow::bubbleNs);
    add(msg("Idle"), &RankRow::idleNs);
    add(msg("Step time"), &RankRow::stepNs);
}

} // namespace stepscope::views
