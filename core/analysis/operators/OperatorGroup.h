#pragma once

#include "core/analysis/operators/Operators.h"
#include "core/analysis/operators/OriginCaveats.h"
#include "core/analysis/shared/SourceLines.h"
#include "core/analysis/shared/Statistics.h"
#include "core/base/Hash.h"

#include <fmt/format.h>
#include <numeric>
#include <tsl/robin_set.h>

// One row of the operator statistics, while its calls are added.
namespace stepscope {

/// One metric over many calls. A rate and a weighted mean are both a sum over the calls' time.
struct MetricTotal {
    double sum = 0;
    double timeNs = 0;

    void add(Metric::Unit unit, double value, TimeNs durationNs)
    {
        constexpr double kNsInSecond = 1e9;
        sum += value * (unit == Metric::Unit::Ratio ? static_cast<double>(durationNs) : kNsInSecond);
        timeNs += static_cast<double>(durationNs);
    }
    [[nodiscard]] std::optional<double> value() const
    {
        return timeNs > 0 ? std::optional(sum / timeNs) : std::nullopt;
    }
};

struct OperatorGroup {
    OperatorRow row;
    std::set<std::string> cores;
    Percentiles durations;
    std::array<MetricTotal, kMetrics.size()> metrics;
    std::array<TimeNs, kWorkClassCount> classesNs{};
    std::map<std::string, TimeNs> linesNs;
    bool hasTotals = false;
    bool lacksCount = false;
    bool lacksExtremes = false;

    void addExtremes(TimeNs minimumNs, TimeNs maximumNs)
    {
        row.minimumNs = std::min(row.minimumNs.value_or(minimumNs), minimumNs);
        row.maximumNs = std::max(row.maximumNs.value_or(maximumNs), maximumNs);
    }

    void addCall(const Rank& rank, const Track& track, const Slice& slice, TimeNs selfNs)
    {
        row.count = row.count.value_or(0) + 1;
        row.totalNs = saturatingAdd(row.totalNs, slice.durationNs);
        row.selfNs = saturatingAdd(row.selfNs.value_or(0), selfNs);
        addExtremes(slice.durationNs, slice.durationNs);
        if (!row.longest || slice.durationNs > row.longest->range.durationNs())
            row.longest = {rank.number, slice.range(), track.idOf(slice)};
        durations.add(slice.durationNs);
        if (slice.detail == DetailId::None)
            return;
        for (MetricIndex metric = 0; metric < kMetrics.size(); ++metric) {
            if (const auto value = rank.detail(slice).metrics[metric])
                metrics[metric].add(kMetrics[metric].unit, *value, slice.durationNs);
        }
    }

    void addOrigin(const Origin& origin, TimeNs durationNs)
    {
        for (TimeNs* sumNs : {&classesNs[indexOf(origin.workClass)], &row.phasesNs[indexOf(origin.phase)]})
            *sumNs = saturatingAdd(*sumNs, durationNs);
    }

    void addTotal(const OperatorTotal& total)
    {
        hasTotals = true;
        lacksCount = lacksCount || !total.count;
        lacksExtremes = lacksExtremes || !total.minimumNs || !total.maximumNs;
        row.count = saturatingAdd(row.count.value_or(0), total.count.value_or(0));
        row.totalNs = saturatingAdd(row.totalNs, total.totalNs);
        addExtremes(total.minimumNs.value_or(0), total.maximumNs.value_or(0));
    }

    OperatorRow finish()
    {
        cores.erase("");
        row.core = fmt::format("{}", fmt::join(cores, ", "));
        if (lacksCount)
            row.count.reset();
        if (lacksExtremes)
            row.minimumNs = row.maximumNs = std::nullopt;
        if (row.count > 0)
            row.averageNs = saturatingAdd(row.totalNs, *row.count / 2) / *row.count;
        if (hasTotals) {
            row.selfNs.reset();
        } else {
            row.medianNs = durations.at(50);
            row.p99Ns = durations.at(99);
        }
        std::ranges::transform(metrics, row.metrics.begin(), &MetricTotal::value);
        constexpr double kNearlyAll = 0.9;
        const auto* main = std::ranges::max_element(classesNs);
        if (*main > 0 &&
            static_cast<double>(*main) >= kNearlyAll * std::accumulate(classesNs.begin(), classesNs.end(), 0.0))
            row.workClass = static_cast<WorkClass>(main - classesNs.begin());
        if (!linesNs.empty())
            row.sourceLine = std::ranges::max_element(linesNs, {}, [](const auto& line) { return line.second; })->first;
        return std::move(row);
    }
};

/// What the rows by origin say beside their times, for one rank.
class OriginDetails {
public:
    OriginDetails(const Rank& rank, GroupBy by) : m_rank(rank), m_by(by), m_isCounted(rank.sliceIdCount()) {}

    void add(OperatorGroup& group, const Origin& origin, TimeNs durationNs)
    {
        m_caveats.add(origin, durationNs);
        if (m_by == GroupBy::Class || m_by == GroupBy::Phase)
            return;
        if (m_by <= GroupBy::OperatorShape && origin.call != SliceId::None && isNewCall(origin))
            group.row.operatorCalls = group.row.operatorCalls.value_or(0) + 1;
        const std::size_t line = origin.line == SliceId::None ? SIZE_MAX : indexOf(m_rank.slice(origin.line).label);
        Line& known = m_lines.try_emplace({&group, line}, Line{origin}).first->second;
        known.timeNs = saturatingAdd(known.timeNs, durationNs);
    }

    void finish(Diagnostics& diagnostics)
    {
        std::vector<std::pair<OperatorGroup*, Line>> lines;
        lines.reserve(m_lines.size());
        for (const auto& [key, line] : m_lines)
            lines.emplace_back(key.first, line);
        std::ranges::sort(lines, {}, [](const auto& line) { return line.second.origin.call; });
        SourceLines sources(m_rank);
        for (const auto& [group, line] : lines) {
            if (const std::string text = sources.of(line.origin); !text.empty())
                group->linesNs[text] = saturatingAdd(group->linesNs[text], line.timeNs);
        }
        m_caveats.report(m_rank, diagnostics);
        m_caveats.reportWhatLacks(m_rank, m_by, diagnostics);
    }

private:
    struct Line {
        Origin origin;
        TimeNs timeNs = 0;
    };

    /// A captured call counts once for each replay of its graph.
    bool isNewCall(const Origin& origin)
    {
        if (origin.replay != SliceId::None)
            return m_replayedCalls.insert({origin.call, origin.replay}).second;
        const bool isNew = !m_isCounted[indexOf(origin.call)];
        m_isCounted[indexOf(origin.call)] = true;
        return isNew;
    }

    const Rank& m_rank;
    GroupBy m_by;
    OriginCaveats m_caveats;
    std::vector<bool> m_isCounted; ///< By slice. A set of millions of calls would miss the processor's cache.
    tsl::robin_set<std::pair<SliceId, SliceId>, PairHash> m_replayedCalls;
    std::map<std::pair<OperatorGroup*, std::size_t>, Line> m_lines;
};

} // namespace stepscope
