#include "core/analysis/resources/Holders.h"

#include "core/base/Units.h"

namespace stepscope {
namespace {

constexpr std::string_view kUnrecordedRest = "(not recorded)";

/// Of the component that has the device's peak; null where it has no such curve.
const Counter* curveOf(const Rank& rank, std::string_view device, std::string_view name)
{
    const std::optional<MemoryPeak> peak = devicePeak(rank, device, {});
    for (const MemorySeries& series : rank.resources.memory) {
        if (peak && series.device == device && series.component == peak->series.component && series.name == name &&
            !rank.counter(series.counter).samples.empty())
            return &rank.counter(series.counter);
    }
    return nullptr;
}

std::optional<std::int64_t> valueAt(const Counter* curve, TimeNs timeNs)
{
    const std::size_t next = curve != nullptr ? curve->firstFrom(timeNs + 1) : 0;
    return next == 0 ? std::nullopt : std::optional(roundToInteger(curve->samples[next - 1].value));
}

/// What the curve starts with, less the blocks that are recorded then.
std::int64_t unseenBytesAtStart(const Rank& rank, std::string_view device, const Counter& curve)
{
    const TimeNs startNs = curve.samples.front().timeNs;
    std::int64_t bytes = valueAt(&curve, startNs).value_or(0);
    for (const Allocation& one : rank.resources.allocations) {
        if (one.allocatedNs <= startNs && startNs < one.releasedNs && rank.text(one.device) == device)
            bytes = saturatingAdd(bytes, -one.bytes);
    }
    return std::max<std::int64_t>(bytes, 0);
}

class HolderTotals {
public:
    explicit HolderTotals(int rank) : m_rank(rank) {}

    /// Without a count for bytes whose blocks are not known.
    void add(const HolderName& name, std::int64_t bytes, std::optional<std::int64_t> count)
    {
        auto& [holder, largestBytes] =
            m_groups.try_emplace(name.name, Holder{m_rank, name.name, 0, 0}, -1).first->second;
        holder.bytes = saturatingAdd(holder.bytes, bytes);
        holder.count = holder.count && count ? std::optional(*holder.count + *count) : std::nullopt;
        if (count && bytes > largestBytes) {
            largestBytes = bytes;
            holder.source = name.source;
            holder.origin = name.origin;
        }
        m_result.totalBytes = saturatingAdd(m_result.totalBytes, bytes);
        if (bytes > 0)
            addToTree(name.path, bytes);
    }

    void addRest(std::string_view name, std::int64_t bytes)
    {
        if (bytes != 0)
            add({.name = std::string(name), .path = {std::string(name)}}, bytes, {});
    }

    [[nodiscard]] std::int64_t totalBytes() const { return m_result.totalBytes; }

    Holdings finish()
    {
        for (auto& [name, group] : m_groups)
            m_result.holders.push_back(std::move(group.first));
        std::ranges::stable_sort(m_result.holders, std::greater(), &Holder::bytes);
        std::vector<HolderNode>& tree = m_result.tree;
        for (HolderNode& node : tree)
            std::ranges::stable_sort(node.children, std::greater(),
                                     [&](std::size_t child) { return tree[child].bytes; });
        return std::move(m_result);
    }

private:
    void addToTree(const std::vector<std::string>& path, std::int64_t bytes)
    {
        std::vector<HolderNode>& tree = m_result.tree;
        std::size_t node = 0;
        tree[node].bytes = saturatingAdd(tree[node].bytes, bytes);
        for (const std::string& level : path) {
            const auto [child, isNew] = m_children.try_emplace({node, level}, tree.size());
            if (isNew) {
                tree[node].children.push_back(tree.size());
                tree.push_back({level, node});
            }
            node = child->second;
            tree[node].bytes = saturatingAdd(tree[node].bytes, bytes);
        }
    }

    int m_rank;
    Holdings m_result{.tree = {HolderNode{}}};
    std::map<std::string, std::pair<Holder, std::int64_t>> m_groups; ///< With the size of the largest block.
    std::map<std::pair<std::size_t, std::string>, std::size_t> m_children;
};

std::int64_t growthOf(const HolderChange& change)
{
    return saturatingAdd(change.after.bytes, -std::max(change.before.bytes, -INT64_MAX));
}

Cell sourceCell(const Holder& holder)
{
    return holder.source.empty() ? Cell() : Cell(holder.source);
}

} // namespace

std::optional<MemoryMoment> peakMoment(const Rank& rank, std::string_view device, const Scope& scope)
{
    const std::optional<MemoryPeak> peak = devicePeak(rank, device, scope);
    if (!peak || !peak->atNs)
        return {};
    return MemoryMoment{std::string(device), *peak->atNs,
                        peak->series.name == "allocated" ? peak->bytes : std::nullopt};
}

MemoryMoment lastMoment(const Rank& rank, std::string_view device, const Scope& scope)
{
    const MemorySnapshot* snapshot = snapshotOf(rank, device);
    const TimeNs endNs = snapshot != nullptr ? snapshot->history.endNs : kMaxTimeNs;
    return {std::string(device), std::min(endNs, memoryWindow(rank, device, scope).endNs) - 1};
}

std::optional<std::int64_t> curveBytesAt(const Rank& rank, const MemoryMoment& moment, std::string_view curve)
{
    return valueAt(curveOf(rank, moment.device, curve), moment.timeNs);
}

Holdings holdersAt(const Rank& rank, const MemoryMoment& moment, HolderKind kind, const Job& job)
{
    const Counter* curve = curveOf(rank, moment.device, "allocated");
    const std::optional<std::int64_t> afterBytes = valueAt(curve, moment.timeNs);
    const std::optional<std::int64_t> curveBytes = std::max(afterBytes, moment.peakBytes);
    const TimeNs releasedAfterNs = curveBytes > afterBytes ? moment.timeNs - 1 : moment.timeNs;

    HolderNames names(rank, kind);
    HolderTotals totals(rank.number);
    for (const Allocation& one : rank.resources.allocations) {
        if (one.allocatedNs <= moment.timeNs && one.releasedNs > releasedAfterNs &&
            rank.text(one.device) == moment.device) {
            job.check();
            totals.add(names.of(one), one.bytes, 1);
        }
    }
    if (curve == nullptr || !curveBytes)
        return totals.finish();

    const auto isOwn = [&](const Allocation& one) { return rank.text(one.device) == moment.device; };
    if (std::ranges::none_of(rank.resources.allocations, isOwn)) {
        totals.addRest(kUnrecordedRest, *curveBytes); // The producer records only a curve.
        return totals.finish();
    }
    const std::int64_t restBytes = saturatingAdd(*curveBytes, -std::max<std::int64_t>(totals.totalBytes(), 0));
    const std::int64_t earlyBytes =
        std::clamp<std::int64_t>(restBytes, 0, unseenBytesAtStart(rank, moment.device, *curve));
    const std::int64_t oddBytes = restBytes - earlyBytes;
    totals.addRest(kHeldFromBefore, earlyBytes);
    totals.addRest(kUnrecordedRest, oddBytes);
    Holdings holdings = totals.finish();
    if (std::abs(static_cast<double>(oddBytes)) > 0.01 * static_cast<double>(*curveBytes)) {
        holdings.caveats.push_back(
            {Severity::Warning,
             "unrecorded-memory",
             {},
             msg("On rank %1, the curve of %2 and its recorded blocks differ by %3, which is the row “%4”.",
                 rank.number, moment.device, formatBytes(oddBytes), kUnrecordedRest)});
    }
    return holdings;
}

std::vector<HolderChange> changesOf(const Holdings& before, const Holdings& after)
{
    std::map<std::string, HolderChange> byName;
    const auto entryOf = [&](const Holder& holder) -> HolderChange& {
        const Holder none{holder.rank, holder.name, 0, 0, holder.source};
        return byName.try_emplace(holder.name, HolderChange{none, none}).first->second;
    };
    for (const Holder& holder : after.holders)
        entryOf(holder).after = holder;
    for (const Holder& holder : before.holders)
        entryOf(holder).before = holder;
    std::vector<HolderChange> changes;
    for (auto& [name, change] : byName) {
        if (growthOf(change) != 0)
            changes.push_back(std::move(change));
    }
    std::ranges::stable_sort(changes, std::greater(), growthOf);
    return changes;
}

Table holdersTable(std::vector<Holder> rows)
{
    std::map<int, double> totals;
    for (const Holder& row : rows)
        totals[row.rank] += static_cast<double>(row.bytes);
    const auto share = [totals](const Holder& row) {
        const double total = totals.at(row.rank);
        return total > 0 ? std::optional(100 * static_cast<double>(row.bytes) / total) : std::nullopt;
    };
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &Holder::rank)
        .add("name", msg("Holder"), CellKind::Text, &Holder::name)
        .add("bytes", msg("Size"), CellKind::Bytes, &Holder::bytes)
        .add("percent", msg("Share"), CellKind::Percent, share)
        .add("count", msg("Blocks"), CellKind::Count, &Holder::count)
        .add("source", msg("Source line"), CellKind::Text, sourceCell)
        .leadsTo(&Holder::origin)
        .build();
}

Table holderChangesTable(std::vector<HolderChange> rows)
{
    using Row = HolderChange;
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, [](const Row& row) { return row.after.rank; })
        .add("name", msg("Holder"), CellKind::Text, [](const Row& row) { return row.after.name; })
        .add("change_bytes", msg("Change"), CellKind::Bytes, growthOf)
        .add("base_bytes", msg("Before"), CellKind::Bytes, [](const Row& row) { return row.before.bytes; })
        .add("bytes", msg("After"), CellKind::Bytes, [](const Row& row) { return row.after.bytes; })
        .add(
            "base_count", msg("Blocks before"), CellKind::Count, [](const Row& row) { return row.before.count; },
            Audience::Scripts)
        .add("count", msg("Blocks"), CellKind::Count, [](const Row& row) { return row.after.count; })
        .add("source", msg("Source line"), CellKind::Text, [](const Row& row) { return sourceCell(row.after); })
        .leadsTo([](const Row& row) { return row.after.origin; })
        .build();
}

} // namespace stepscope
