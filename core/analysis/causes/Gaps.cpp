#include "core/analysis/causes/Gaps.h"

#include <unordered_map>

namespace stepscope {
namespace {

struct CauseInStep {
    GapTotal total;
    std::map<std::uint32_t, TimeNs> timeByName;
    std::int64_t lastInterval = -1;
};

class GapCollector {
public:
    explicit GapCollector(bool withEachGap) : m_withEachGap(withEachGap) {}

    void add(const Rank& rank, std::span<const Gap> gaps)
    {
        m_indexOfName.clear();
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
        const auto [entry, isNew] = m_indexOfName.try_emplace(name, stats.names.size());
        if (isNew)
            stats.names.emplace_back(rank.text(name));
        return entry->second;
    }

    void addStep(const Rank& rank, std::span<const Gap> gaps)
    {
        const auto step = gaps[0].step != nullptr ? std::optional(gaps[0].step->number) : std::nullopt;
        std::map<GapCause, CauseInStep> causes;
        std::int64_t interval = 0;
        TimeNs lastEndNs = -kMaxTimeNs;
        for (const Gap& gap : gaps) {
            interval += std::exchange(lastEndNs, gap.range.endNs) == gap.range.startNs ? 0 : 1;
            const Target target{rank.number, gap.range, gap.behind};
            CauseInStep& cause = causes[gap.cause];
            cause.total.count += std::exchange(cause.lastInterval, interval) == interval ? 0 : 1;
            cause.total.totalNs += gap.range.durationNs();
            if (gap.range.durationNs() > cause.total.longest.range.durationNs())
                cause.total.longest = target;
            cause.timeByName[nameOf(rank, gap.behind)] += gap.range.durationNs();
            if (m_withEachGap)
                stats.gaps.push_back({step, gap.cause, target, nameOf(rank, gap.behind), nameOf(rank, gap.next)});
        }
        const auto first = std::ssize(stats.totals);
        for (auto& [key, cause] : causes) {
            const auto most =
                std::ranges::max_element(cause.timeByName, {}, [](const auto& item) { return item.second; });
            cause.total.rank = rank.number;
            cause.total.step = step;
            cause.total.cause = key;
            cause.total.behind = stats.names[most->first];
            stats.totals.push_back(std::move(cause.total));
        }
        std::ranges::stable_sort(stats.totals.begin() + first, stats.totals.end(), std::greater(), &GapTotal::totalNs);
    }

    bool m_withEachGap;
    std::unordered_map<StringId, std::uint32_t> m_indexOfName;
};

} // namespace

Message causeTitle(GapCause cause)
{
    static const std::array<Message, kGapCauseCount> kTitles{
        msg("copy"),       msg("dependency"),  msg("launch overhead"),    msg("data loading"), msg("synchronization"),
        msg("allocation"), msg("compilation"), msg("garbage collection"), msg("host"),         msg("unknown"),
        msg("unrecorded")};
    return kTitles[indexOf(cause)];
}

std::string_view causeKey(GapCause cause)
{
    constexpr std::array<std::string_view, kGapCauseCount> kKeys{
        "copy",       "dependency",  "launch overhead",    "data loading", "synchronization",
        "allocation", "compilation", "garbage collection", "host",         "unknown",
        "unrecorded"};
    return kKeys[indexOf(cause)];
}

GapStats gapStats(const RankSet& ranks, const Scope& scope, bool withEachGap, const Job& job)
{
    GapCollector collector(withEachGap);
    Diagnostics diagnostics;
    ranks.forEach(job, [&](const RankPtr& rank) {
        const RankActivity activity(*rank, job);
        collector.add(*rank, gapsOf(activity, scope, job));
        diagnostics.add(whatCausesLack(activity, scope));
    });
    collector.stats.diagnostics = diagnostics.all();
    return std::move(collector.stats);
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
        [texts = std::make_shared<const std::vector<std::string>>(std::move(names))](std::uint32_t GapRow::* index) {
            return [texts, index](const GapRow& row) { return row.*index == 0 ? Cell() : (*texts)[row.*index]; };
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
