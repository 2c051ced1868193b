#include "core/analysis/causes/Gaps.h"

#include "core/analysis/steps/Steps.h"

#include <unordered_map>

namespace stepscope {
namespace {

/// How much of a window some ranges cover, and which covers most. They must come by start.
struct Coverage {
    explicit Coverage(TimeRange of) : window(of), reachNs(of.startNs) {}

    void add(TimeRange range, SliceId slice)
    {
        const TimeNs partNs = TimeRange{reachNs, window.endNs}.intersected(range).durationNs();
        reachNs = std::max(reachNs, std::min(range.endNs, window.endNs));
        totalNs += partNs;
        if (partNs > largestNs) {
            largestNs = partNs;
            largest = slice;
        }
    }
    [[nodiscard]] bool isMost() const { return totalNs > window.durationNs() / 2; }

    TimeRange window;
    TimeNs reachNs;
    TimeNs totalNs = 0;
    TimeNs largestNs = 0;
    SliceId largest = SliceId::None;
};

void explainLateLaunch(const RankActivity& activity, const DeviceTask& task, const Slice& launch, Gap& gap)
{
    // Behind a task queue, the operator's thread was late, unless it had handed the task over before the gap.
    const Rank& rank = activity.rank;
    const SliceId hostOperator = rank.hostOperatorOf(task.id());
    const bool isOperatorLate = hostOperator != SliceId::None && rank.slice(hostOperator).endNs() > gap.range.startNs;
    const SliceId origin = isOperatorLate ? hostOperator : task.slice->launcher;
    gap.cause = GapCause::Host;
    gap.behind = origin;
    const HostThread* thread = activity.host.of(rank.trackOf(origin));
    if (thread == nullptr)
        return;
    const TimeRange window = gap.range.intersected({gap.range.startNs, launch.endNs()});
    for (std::size_t kind = 0; kind < kHostActivityCount; ++kind) {
        Coverage coverage(window);
        for (const HostSpan& span : thread->spansOf(static_cast<HostActivity>(kind), window))
            coverage.add(span.range, span.slice);
        if (coverage.isMost()) {
            gap.cause = static_cast<GapCause>(indexOf(GapCause::DataLoading) + kind);
            gap.behind = coverage.largest;
            return;
        }
    }
    if (const SliceId over = activity.host.sliceOver(*thread, window); over != SliceId::None)
        gap.behind = over;
}

Gap explainGap(const RankActivity& activity, TimeRange range)
{
    const Rank& rank = activity.rank;
    Gap gap{range};
    Coverage copies(range);
    const DeviceTask* ending = nullptr;
    for (const DeviceTask& task : activity.device.around({range.startNs, range.endNs + 1})) {
        if (rank.role(*task.slice) == Role::Copy)
            copies.add(task.slice->range(), task.id());
        else if (ending == nullptr && task.slice->startNs == range.endNs)
            ending = &task;
    }
    gap.next = ending != nullptr ? ending->id() : SliceId::None;
    const Slice* launch = ending != nullptr ? launchOf(rank, *ending->slice) : nullptr;
    if (copies.isMost()) {
        gap.cause = GapCause::Copy;
        gap.behind = copies.largest;
    } else if (launch != nullptr && launch->startNs >= range.startNs) {
        explainLateLaunch(activity, *ending, *launch, gap);
    } else if (launch != nullptr) {
        gap.cause = ending->wait != nullptr ? GapCause::Dependency : GapCause::LaunchOverhead;
        gap.behind = ending->wait != nullptr ? ending->track->idOf(*ending->wait) : ending->slice->launcher;
    }
    return gap;
}

class GapCollector {
public:
    explicit GapCollector(bool withEachGap) : m_withEachGap(withEachGap) {}

    void add(const Rank& rank, std::span<const Gap> gaps)
    {
        m_places.clear();
        while (!gaps.empty()) {
            const auto count = static_cast<std::size_t>(
                std::ranges::find_if(gaps, [&](const Gap& gap) { return gap.step != gaps[0].step; }) - gaps.begin());
            addStep(rank, gaps.first(count));
            gaps = gaps.subspan(count);
        }
    }

    GapStats stats{.names = {""}};

private:
    std::uint32_t nameOf(const Rank& rank, SliceId id)
    {
        if (id == SliceId::None)
            return 0;
        const StringId name = rank.label(rank.slice(id)).name;
        const auto [place, isNew] = m_places.try_emplace(name, stats.names.size());
        if (isNew)
            stats.names.emplace_back(rank.text(name));
        return place->second;
    }

    void addStep(const Rank& rank, std::span<const Gap> gaps)
    {
        const auto step = gaps[0].step != nullptr ? std::optional(gaps[0].step->number) : std::nullopt;
        std::map<GapCause, std::pair<GapTotal, std::map<std::uint32_t, TimeNs>>> causes;
        for (const Gap& gap : gaps) {
            const Target target{rank.number, gap.range, gap.behind};
            auto& [total, byName] =
                causes.try_emplace(gap.cause, GapTotal{rank.number, step, gap.cause}, std::map<std::uint32_t, TimeNs>())
                    .first->second;
            ++total.count;
            total.totalNs += gap.range.durationNs();
            if (gap.range.durationNs() > total.longest.range.durationNs())
                total.longest = target;
            byName[nameOf(rank, gap.behind)] += gap.range.durationNs();
            if (m_withEachGap)
                stats.gaps.push_back({step, gap.cause, target, nameOf(rank, gap.behind), nameOf(rank, gap.next)});
        }
        const auto first = std::ssize(stats.totals);
        for (auto& [cause, both] : causes) {
            both.first.behind = stats.names[std::ranges::max_element(both.second, {}, [](const auto& item) {
                                                return item.second;
                                            })->first];
            stats.totals.push_back(std::move(both.first));
        }
        std::ranges::stable_sort(stats.totals.begin() + first, stats.totals.end(), std::greater(), &GapTotal::totalNs);
    }

    bool m_withEachGap;
    std::unordered_map<StringId, std::uint32_t> m_places;
};

} // namespace

Message causeTitle(GapCause cause)
{
    static const std::array<Message, kGapCauseCount> kTitles{
        msg("copy"),       msg("dependency"),  msg("launch overhead"),    msg("data loading"), msg("synchronization"),
        msg("allocation"), msg("compilation"), msg("garbage collection"), msg("host"),         msg("unknown")};
    return kTitles[indexOf(cause)];
}

std::string_view causeKey(GapCause cause)
{
    constexpr std::array<std::string_view, kGapCauseCount> kKeys{
        "copy",       "dependency",  "launch overhead",    "data loading", "synchronization",
        "allocation", "compilation", "garbage collection", "host",         "unknown"};
    return kKeys[indexOf(cause)];
}

std::vector<Gap> gapsOf(const RankActivity& activity, const Scope& scope, const Job& job)
{
    const Rank& rank = activity.rank;
    const Track* idle = rank.derivedTrack(TrackKind::Idle);
    std::vector<Gap> gaps;
    const auto addWindow = [&](TimeRange window, const Step* step) {
        for (const Slice* slice = std::ranges::upper_bound(idle->slices, window.startNs, {}, &Slice::endNs);
             slice != idle->slices.end() && slice->startNs < window.endNs && !window.empty(); ++slice) {
            job.check();
            gaps.push_back(explainGap(activity, slice->range()));
            gaps.back().range = window.intersected(slice->range());
            gaps.back().step = step;
        }
    };
    if (idle == nullptr)
        return gaps;
    gaps.reserve(idle->slices.size() + rank.steps.size());
    if (rank.steps.empty() && !scope.steps)
        addWindow(wholeRow(rank, scope).span.value_or(TimeRange{}), nullptr);
    for (const Step& step : rank.steps) {
        if (scope.hasStep(rank, step))
            addWindow(step.range, &step);
    }
    return gaps;
}

GapStats gapStats(const RankSet& ranks, const Scope& scope, bool withEachGap, const Job& job)
{
    GapCollector collector(withEachGap);
    Diagnostics diagnostics;
    ranks.forEach(job, [&](const RankPtr& rank) {
        const RankActivity activity(*rank, job);
        collector.add(*rank, gapsOf(activity, scope, job));
        diagnostics.add(whatCausesLack(activity));
    });
    collector.stats.diagnostics = diagnostics.all();
    return std::move(collector.stats);
}

std::vector<Diagnostic> whatCausesLack(const RankActivity& activity)
{
    const Rank& rank = activity.rank;
    const std::vector<DeviceTask>& tasks = activity.device.all();
    Diagnostics diagnostics;
    const auto unlinked =
        std::ranges::count_if(tasks, [&](const DeviceTask& task) { return launchOf(rank, *task.slice) == nullptr; });
    if (std::ranges::none_of(tasks, [&](const DeviceTask& task) { return rank.role(*task.slice) == Role::Kernel; })) {
        diagnostics.info(
            "no-kernels", {},
            msg("The profile holds no device kernels, so the device's idle time and its causes are unknown."));
    } else if (unlinked == std::ssize(tasks)) {
        diagnostics.info(
            "no-links", {},
            msg("The profile does not link kernels to the host calls that launched them, so why the device waited is unknown. Record host and device activity together."));
    } else if (unlinked > 0) {
        diagnostics.info(
            "missing-links", {},
            msg("Some device tasks have no link to the call that launched them, so the cause of a gap before one is unknown."),
            unlinked);
    }
    if (!rank.summaryOf.empty())
        diagnostics.info(
            "summary-only", {},
            msg("A summary leaves out annotations and waits, so some causes show as plain host time. Open the rank's full profile for them."));
    return diagnostics.all();
}

Table gapTotalsTable(std::vector<GapTotal> totals)
{
    return TableOf(std::move(totals))
        .add("rank", msg("Rank"), CellKind::Number, &GapTotal::rank)
        .add("step", msg("Step"), CellKind::Number, &GapTotal::step)
        .add(
            "cause", msg("Cause"), CellKind::Text, [](const GapTotal& row) { return causeKey(row.cause); },
            Audience::Scripts)
        .add(
            "cause_title", msg("Cause"), CellKind::Text, [](const GapTotal& row) { return causeTitle(row.cause); },
            Audience::People)
        .add("count", msg("Gaps"), CellKind::Count, &GapTotal::count)
        .add("total_ns", msg("Total"), CellKind::Duration, &GapTotal::totalNs)
        .add("max_ns", msg("Longest"), CellKind::Duration,
             [](const GapTotal& row) { return row.longest.range.durationNs(); })
        .add("behind", msg("Mostly behind it"), CellKind::Text,
             [](const GapTotal& row) { return row.behind.empty() ? Cell() : row.behind; })
        .leadsTo(&GapTotal::longest)
        .build();
}

Table gapsTable(std::vector<GapRow> gaps, std::vector<std::string> names)
{
    const auto name =
        [texts = std::make_shared<const std::vector<std::string>>(std::move(names))](std::uint32_t GapRow::* place) {
            return [texts, place](const GapRow& row) { return row.*place == 0 ? Cell() : (*texts)[row.*place]; };
        };
    return TableOf(std::move(gaps))
        .add("rank", msg("Rank"), CellKind::Number, [](const GapRow& row) { return row.target.rank; })
        .add("step", msg("Step"), CellKind::Number, &GapRow::step)
        .add("start_ns", msg("Start"), CellKind::Instant, [](const GapRow& row) { return row.target.range.startNs; })
        .add("duration_ns", msg("Duration"), CellKind::Duration,
             [](const GapRow& row) { return row.target.range.durationNs(); })
        .add(
            "cause", msg("Cause"), CellKind::Text, [](const GapRow& row) { return causeKey(row.cause); },
            Audience::Scripts)
        .add(
            "cause_title", msg("Cause"), CellKind::Text, [](const GapRow& row) { return causeTitle(row.cause); },
            Audience::People)
        .add("behind", msg("Behind it"), CellKind::Text, name(&GapRow::behind))
        .add("next", msg("Next kernel"), CellKind::Text, name(&GapRow::next))
        .leadsTo(&GapRow::target)
        .build();
}

Report gapsReport(GapStats stats, bool withEachGap)
{
    Report report{{},
                  {{"rows", msg("Idle time by cause"), gapTotalsTable(std::move(stats.totals))}},
                  std::move(stats.diagnostics)};
    if (withEachGap)
        report.sections.insert(report.sections.begin(),
                               {"gaps", msg("Each gap"), gapsTable(std::move(stats.gaps), std::move(stats.names))});
    return report;
}

} // namespace stepscope
