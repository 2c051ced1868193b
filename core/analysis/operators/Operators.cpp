#include "core/analysis/operators/Operators.h"

#include "core/analysis/operators/OperatorGroup.h"
#include "core/analysis/shared/Caveats.h"
#include "core/base/Hash.h"
#include "core/import/vocabulary/WorkTerms.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

std::string keyOfTotal(GroupBy by, const OperatorTotal& total, const std::string& scope, WorkClass workClass)
{
    switch (by) {
    case GroupBy::Name:
        return total.name.empty() ? total.type : total.name;
    case GroupBy::Scope:
        return scope;
    case GroupBy::Stream:
        return {};
    case GroupBy::Module:
        return scope.empty() ? std::string(kNoModule) : scope;
    case GroupBy::ModuleClass:
        return std::string(scope.empty() ? kNoModule : vocabulary::moduleClassOf(vocabulary::innermostCellOf(scope)));
    case GroupBy::Class:
        return std::string(classKey(workClass));
    case GroupBy::Phase:
        return std::string(phaseKey(Phase::Unknown));
    default:
        return total.type;
    }
}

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
        std::vector<std::pair<TimeNs, OperatorGroup*>> order; // Rows are large, and there may be a million.
        order.reserve(m_groups.size());
        for (auto& [key, group] : m_groups)
            order.emplace_back(group.row.totalNs, &group);
        std::ranges::stable_sort(order, std::greater(), [](const auto& entry) { return entry.first; });
        stats.rows.reserve(order.size());
        for (const auto& [totalNs, group] : order) {
            stats.rows.push_back(group->finish());
            stats.count = saturatingAdd(stats.count, stats.rows.back().count.value_or(0));
            stats.totalNs = saturatingAdd(stats.totalNs, stats.rows.back().totalNs);
            cores.merge(group->cores);
        }
        stats.cores.assign(cores.begin(), cores.end());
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

    [[nodiscard]] std::uint64_t keyOf(CallWalker& walker, const Track& track, const Slice& slice,
                                      const Origin& origin) const
    {
        switch (m_by) {
        case GroupBy::Type:
        case GroupBy::Name:
            return 0;
        case GroupBy::Shape:
            return indexOf(walker.shapesOf(track, slice));
        case GroupBy::Scope:
            return walker.scopeKey(track, slice);
        case GroupBy::Stream:
            return indexOf(track.firstSlice);
        default:
            return walker.originKey(m_by, origin, slice);
        }
    }

    OperatorGroup& groupOfLabel(const Rank& rank, const CallWalker& walker, const Track& track, const Label& label,
                                std::uint64_t part)
    {
        const std::string key = m_by == GroupBy::Scope ? walker.scopeText(part)
                                : m_by == GroupBy::Stream
                                    ? CallWalker::streamText(track)
                                    : std::string(rank.text(m_by == GroupBy::Name ? label.name : label.type));
        const std::string_view shapes = m_by == GroupBy::Shape ? rank.text(static_cast<StringId>(part)) : "";
        return groupFor(key, rank.text(label.type), shapes, rank.text(label.core));
    }

    OperatorGroup& groupOfOrigin(const Rank& rank, CallWalker& walker, const Slice& slice, const Origin& origin)
    {
        OperatorGroup& group =
            groupFor(walker.originText(m_by, origin, slice), {}, {}, rank.text(rank.label(slice).core));
        if (m_by == GroupBy::OperatorShape) {
            group.row.type = walker.origins().operatorName(origin, slice);
            group.row.inputShapes = rank.text(walker.origins().shapesOf(origin, slice));
        } else if (m_by == GroupBy::Module && group.row.modulePath.empty()) {
            group.row.modulePath = walker.origins().modulePath(origin, slice);
        }
        return group;
    }

    void addCalls(const Rank& rank, const Job& job)
    {
        const bool isOnHost = m_filter.side == Side::Host;
        const bool hasLaunches =
            isOnHost && std::ranges::any_of(rank.tracks, &Track::hasDeviceWork) && !rank.flows.empty();
        const std::vector<TimeNs> launchedNs = hasLaunches ? launchedTimes(rank) : std::vector<TimeNs>();
        tsl::robin_map<std::pair<LabelId, std::uint64_t>, OperatorGroup*, PairHash> known;
        CallWalker walker(rank);
        OriginDetails details(rank, m_by);
        walker.forEach(m_scope, m_filter, job, [&](const Track& track, const Slice& slice, TimeNs selfNs) {
            const Origin origin = isOnHost && !isByOrigin(m_by) ? Origin{.workClass = rank.traits(slice).workClass}
                                                                : walker.origins().of(track, slice);
            const std::uint64_t key = keyOf(walker, track, slice, origin);
            OperatorGroup*& group = known[{slice.label, key}];
            if (group == nullptr) {
                group = isByOrigin(m_by) ? &groupOfOrigin(rank, walker, slice, origin)
                                         : &groupOfLabel(rank, walker, track, rank.label(slice), key);
            }
            group->addCall(rank, track, slice, selfNs);
            group->addOrigin(origin, selfNs);
            if (isByOrigin(m_by))
                details.add(*group, origin, selfNs);
            if (hasLaunches)
                group->row.deviceNs =
                    saturatingAdd(group->row.deviceNs.value_or(0), launchedNs[indexOf(track.idOf(slice))]);
        });
        if (isByOrigin(m_by) && !isOnHost)
            details.finish(m_diagnostics);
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
        const bool byName = has(true) && (!has(false) || m_by == GroupBy::Name || m_by == GroupBy::Scope ||
                                          m_by == GroupBy::Module || m_by == GroupBy::ModuleClass || m_filter.name);
        for (const OperatorTotal& total : rank.operatorTotals) {
            const std::string& name = byName ? total.name : total.type;
            const std::size_t slash = total.name.rfind('/');
            const std::string scope = total.name.substr(0, slash == std::string::npos ? 0 : slash);
            if (total.side != m_filter.side || total.name.empty() == byName ||
                m_filter.type.value_or(total.type) != total.type || m_filter.name.value_or(name) != name ||
                m_filter.core.value_or(total.core) != total.core || m_filter.scope.value_or(scope) != scope)
                continue;
            const WorkClass workClass = vocabulary::classOfKernelType(total.type);
            if (m_filter.workClass && !isOfClass(workClass, *m_filter.workClass))
                continue;
            OperatorGroup& group = groupFor(keyOfTotal(m_by, total, scope, workClass), total.type, {}, total.core);
            group.addTotal(total);
            group.addOrigin({.workClass = workClass}, total.totalNs);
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
    static const std::vector<std::string> kKeys{"type",         "name",     "shape",          "scope",
                                                "stream",       "operator", "operator-shape", "module",
                                                "module-class", "class",    "phase"};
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
    if (isByOrigin(by)) {
        filter.rows[by] = row.name;
    } else if (by == GroupBy::Shape) {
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

} // namespace stepscope
