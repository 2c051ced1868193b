#include "core/analysis/operators/Operators.h"

#include "core/analysis/shared/Caveats.h"
#include "core/analysis/shared/Statistics.h"
#include "core/base/Hash.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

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
        return std::move(row);
    }
};

class OperatorCollector {
public:
    OperatorCollector(const Scope& scope, GroupBy by, const OperatorFilter& filter)
        : m_scope(scope), m_by(by), m_filter(filter)
    {
    }

    void add(const Rank& rank, const Job& job)
    {
        m_diagnostics.add(caveatsOfFiles(rank));
        if (!addTotals(rank))
            addCalls(rank, job);
    }

    OperatorStats finish()
    {
        OperatorStats stats{.by = m_by, .diagnostics = m_diagnostics.all()};
        std::set<std::string> cores;
        for (auto& [key, group] : m_groups) {
            stats.rows.push_back(group.finish());
            stats.count = saturatingAdd(stats.count, stats.rows.back().count.value_or(0));
            stats.totalNs = saturatingAdd(stats.totalNs, stats.rows.back().totalNs);
            cores.merge(group.cores);
        }
        stats.cores.assign(cores.begin(), cores.end());
        std::ranges::stable_sort(stats.rows, std::greater(), &OperatorRow::totalNs);
        for (OperatorRow& row : stats.rows)
            row.percent =
                stats.totalNs > 0 ? 100 * static_cast<double>(row.totalNs) / static_cast<double>(stats.totalNs) : 0;
        return stats;
    }

private:
    OperatorGroup& groupFor(const std::string& key, std::string_view type, std::string_view shapes,
                            std::string_view core)
    {
        const auto [entry, isNew] = m_groups.try_emplace({key, std::string(shapes)});
        OperatorRow& row = entry->second.row;
        if (isNew) {
            row.name = shapes.empty() ? key : fmt::format("{} {}", key, shapes);
            row.type = m_by == GroupBy::Name || m_by == GroupBy::Shape ? type : "";
            row.inputShapes = shapes;
        }
        entry->second.cores.emplace(core);
        return entry->second;
    }

    void addCalls(const Rank& rank, const Job& job)
    {
        tsl::robin_map<std::pair<LabelId, std::uint64_t>, OperatorGroup*, PairHash> known;
        CallWalker walker(rank);
        walker.forEach(m_scope, m_filter, job, [&](const Track& track, const Slice& slice, TimeNs selfNs) {
            const std::uint64_t part = m_by == GroupBy::Shape    ? indexOf(walker.shapesOf(track, slice))
                                       : m_by == GroupBy::Scope  ? walker.scopeKey(track, slice)
                                       : m_by == GroupBy::Stream ? indexOf(track.firstSlice)
                                                                 : 0;
            OperatorGroup*& group = known[{slice.label, part}];
            if (group == nullptr) {
                const Label& label = rank.label(slice);
                const std::string key = m_by == GroupBy::Scope ? walker.scopeText(part)
                                        : m_by == GroupBy::Stream
                                            ? CallWalker::streamText(track)
                                            : std::string(rank.text(m_by == GroupBy::Name ? label.name : label.type));
                const std::string_view shapes = m_by == GroupBy::Shape ? rank.text(static_cast<StringId>(part)) : "";
                group = &groupFor(key, rank.text(label.type), shapes, rank.text(label.core));
            }
            group->addCall(rank, track, slice, selfNs);
        });
    }

    /// Whether the rank's totals stand in for a timeline that this side lacks.
    bool addTotals(const Rank& rank)
    {
        const Role role = m_filter.side == Side::Device ? Role::Kernel : Role::HostOperator;
        const auto has = [&](bool byName) {
            return std::ranges::any_of(rank.operatorTotals, [&](const OperatorTotal& total) {
                return total.side == m_filter.side && total.name.empty() != byName;
            });
        };
        if (std::ranges::any_of(rank.tracks, [role](const Track& track) { return track.has(role); }) ||
            (!has(true) && !has(false)))
            return false;
        m_diagnostics.info(
            "totals-only", {},
            msg("The profile has no timeline of these operators, so the figures are the profiler's own totals for the whole run, without percentiles, shapes, streams or steps."));
        const bool byName =
            has(true) && (!has(false) || m_by == GroupBy::Name || m_by == GroupBy::Scope || m_filter.name);
        for (const OperatorTotal& total : rank.operatorTotals) {
            const std::string& name = byName ? total.name : total.type;
            const std::size_t slash = total.name.rfind('/');
            const std::string scope = total.name.substr(0, slash == std::string::npos ? 0 : slash);
            if (total.side != m_filter.side || total.name.empty() == byName ||
                m_filter.type.value_or(total.type) != total.type || m_filter.name.value_or(name) != name ||
                m_filter.core.value_or(total.core) != total.core || m_filter.scope.value_or(scope) != scope)
                continue;
            const std::string key = m_by == GroupBy::Name     ? name
                                    : m_by == GroupBy::Scope  ? scope
                                    : m_by == GroupBy::Stream ? ""
                                                              : total.type;
            groupFor(key, total.type, {}, total.core).addTotal(total);
        }
        return true;
    }

    const Scope& m_scope;
    GroupBy m_by;
    const OperatorFilter& m_filter;
    std::map<std::pair<std::string, std::string>, OperatorGroup> m_groups;
    Diagnostics m_diagnostics;
};

} // namespace

const std::vector<std::string>& groupByKeys()
{
    static const std::vector<std::string> kKeys{"type", "name", "shape", "scope", "stream"};
    return kKeys;
}

OperatorStats operatorStats(const RankSet& ranks, const Scope& scope, GroupBy by, const OperatorFilter& filter,
                            const Job& job)
{
    OperatorCollector collector(scope, by, filter);
    ranks.forEach(job, [&](const RankPtr& rank) { collector.add(*rank, job); });
    return collector.finish();
}

OperatorFilter narrowed(OperatorFilter filter, GroupBy by, const OperatorRow& row)
{
    if (by == GroupBy::Shape) {
        filter.type = row.type;
        filter.inputShapes = row.inputShapes;
    } else {
        (by == GroupBy::Type    ? filter.type
         : by == GroupBy::Name  ? filter.name
         : by == GroupBy::Scope ? filter.scope
                                : filter.stream) = row.name;
    }
    return filter;
}

Table operatorsTable(const OperatorStats& stats)
{
    const auto text = [](std::string OperatorRow::* member) {
        return [member](const OperatorRow& row) { return (row.*member).empty() ? Cell() : row.*member; };
    };
    const std::array titles{msg("Type"), msg("Name"), msg("Shape"), msg("Scope"), msg("Track")};
    const bool byShape = stats.by == GroupBy::Shape;
    TableOf table(stats.rows);
    table.add("name", titles[indexOf(stats.by)], CellKind::Text, &OperatorRow::name,
              byShape ? Audience::Scripts : Audience::All);
    if (byShape || stats.by == GroupBy::Name)
        table.add("type", msg("Type"), CellKind::Text, &OperatorRow::type, byShape ? Audience::All : Audience::Scripts);
    if (byShape)
        table.add("input_shapes", msg("Input shapes"), CellKind::Text, text(&OperatorRow::inputShapes));
    table.add("core", msg("Core"), CellKind::Text, text(&OperatorRow::core))
        .add("count", msg("Count"), CellKind::Count, &OperatorRow::count)
        .add("total_ns", msg("Total"), CellKind::Duration, &OperatorRow::totalNs)
        .add("percent", msg("Share"), CellKind::Percent, &OperatorRow::percent)
        .add("self_ns", msg("Self"), CellKind::Duration, &OperatorRow::selfNs)
        .add("avg_ns", msg("Average"), CellKind::Duration, &OperatorRow::averageNs)
        .add("min_ns", msg("Minimum"), CellKind::Duration, &OperatorRow::minimumNs)
        .add("p50_ns", msg("Median"), CellKind::Duration, &OperatorRow::medianNs)
        .add("p99_ns", msg("p99"), CellKind::Duration, &OperatorRow::p99Ns)
        .add("max_ns", msg("Maximum"), CellKind::Duration, &OperatorRow::maximumNs);
    for (MetricIndex index = 0; index < kMetrics.size(); ++index) {
        const Metric& metric = kMetrics[index];
        const auto value = [index](const OperatorRow& row) { return row.metrics[index]; };
        if (metric.unit == Metric::Unit::Ratio)
            table.add(std::string(metric.key), metric.title(), CellKind::Fraction, value);
        else
            table.add(fmt::format("{}_per_second", metric.key), msg("%1/s", metric.title()), CellKind::FlopRate, value);
    }
    return table.leadsTo(&OperatorRow::longest).build();
}

Report operatorsReport(const OperatorStats& stats)
{
    return {{{{"count", msg("Calls"), CellKind::Count}, stats.count},
             {{"total_ns", msg("Total"), CellKind::Duration}, stats.totalNs}},
            {{"rows", msg("Operators"), operatorsTable(stats)}},
            stats.diagnostics};
}

} // namespace stepscope
