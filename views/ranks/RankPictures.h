#pragma once

#include "core/analysis/ranks/WaitedFor.h"
#include "views/charts/BarChart.h"
#include "views/charts/HeatMap.h"

namespace stepscope::views {

inline constexpr QColor kWaitColor{0xf0, 0x9c, 0x92}; ///< Paler than the mark of the rank that is waited for.
inline constexpr QColor kBubbleColor{0xf2, 0xd9, 0x8c};

/// A bar for each rank, with the parts of its typical step. One that is waited for has a place, even without a row.
struct RankBars {
    RankBars() = default;
    RankBars(const std::vector<RankRow>& rows, const std::optional<WaitedFor>& waited);

    BarData data;
    std::vector<int> ranks; ///< Of the bars.
};

/// A cell for each rank: a row for each stage and place in the tensor group, and their data-parallel copies across.
struct RankMaps {
    RankMaps() = default;
    explicit RankMaps(const std::vector<RankRow>& rows);

    std::vector<HeatData> measures;        ///< The value title names each.
    std::vector<std::optional<int>> ranks; ///< Of the cells, row after row.
};

/// `Rank 12: slow device`, or its number alone.
[[nodiscard]] QString rankTitle(const RankRow& row);

} // namespace stepscope::views
