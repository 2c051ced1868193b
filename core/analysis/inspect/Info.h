#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

struct TrackSummary {
    int rank = 0;
    std::string process;
    std::string name;
    Side side = Side::Host;
    bool isDerived = false;
    bool isAligned = true;
    std::int64_t sliceCount = 0;
};

/// What was found in one rank. With a scope, slices, instants, samples, flows and steps are those within it.
struct RankInfo {
    int rank = 0;
    std::string format;
    std::string deviceName;
    std::string summaryOf;
    std::int64_t sliceCount = 0;
    std::int64_t instantCount = 0;
    std::int64_t sampleCount = 0;
    std::int64_t flowCount = 0;
    std::int64_t stepCount = 0;
    std::int64_t streamCount = 0; ///< Tracks with device work.
    std::int64_t threadCount = 0;
    std::optional<TimeRange> span;
    std::vector<Clock> clocks;
    std::vector<Fact> facts;
    std::vector<TrackSummary> tracks;
};

[[nodiscard]] std::vector<RankInfo> rankInfos(const RankSet& ranks, const Scope& scope, const Job& job);
[[nodiscard]] Table ranksTable(std::vector<RankInfo> ranks);
[[nodiscard]] Table clocksTable(const std::vector<RankInfo>& ranks);
[[nodiscard]] Report infoReport(const std::vector<RankInfo>& ranks);

} // namespace stepscope
