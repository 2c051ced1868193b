#pragma once

#include "core/analysis/communication/Communication.h"
#include "views/charts/BarChart.h"
#include "views/charts/HeatMap.h"

namespace stepscope::views {

/// The charts of the communication page. Making them visits every collective, so do it on a worker.
struct CommPictures {
    std::vector<int> ranks;                         ///< The rows of `byStep`.
    std::vector<std::optional<std::int64_t>> steps; ///< Its columns.
    std::vector<HeatData> byStep;                   ///< One for each measure; its value title names it.
    BarData byType;

    std::int64_t count = 0;
    TimeNs durationNs = 0;
    std::optional<TimeNs> waitNs;
    std::optional<TimeNs> transitNs;
    std::optional<std::int64_t> bytes;

    [[nodiscard]] static CommPictures of(const CommunicationStats& stats);
};

/// The matrices of the links whose ends are ranks. Where none are, those of the first group, by its own numbers.
struct LinkPictures {
    LinkPictures(const std::vector<LinkRow>& rows, const std::vector<Group>& groups);

    QString title;
    std::vector<HeatData> measures; ///< One for each transport and measure.
};

} // namespace stepscope::views
