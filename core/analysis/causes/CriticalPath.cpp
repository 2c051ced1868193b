#include "core/analysis/causes/CriticalPath.h"

#include "core/analysis/causes/StepGraph.h"
#include "core/analysis/communication/Communication.h"
#include "core/analysis/shared/Caveats.h"
#include "core/base/InOrder.h"
#include "core/base/Units.h"

#include <deque>

namespace stepscope {
namespace {

constexpr std::size_t kMostFollowedRanks = 8;

struct FollowedRank {
    FollowedRank(RankPtr loaded, const Job& job) : rank(std::move(loaded)), activity(*rank, job) {}

    RankPtr rank;
    RankActivity activity;
    TimeNs shiftNs = 0;
};
using FollowedRanks = std::map<int, FollowedRank>;

FollowedRanks loadFollowed(const RankSet& ranks, const Scope& scope, Diagnostics& diagnostics, const Job& job)
{
    std::vector<int> numbers = ranks.numbers();
    if (numbers.size() > kMostFollowedRanks) {
        numbers.resize(1);
        for (const Straggler& straggler : communicationStats(ranks, scope, job).stragglers) {
            if (numbers.size() < kMostFollowedRanks && straggler.rank != numbers[0] && straggler.wasRead)
                numbers.push_back(straggler.rank);
        }
        diagnostics.info(
            "some-ranks", {},
            msg("The path is followed into the %1 ranks that cause the most wait, not into all.", numbers.size() - 1));
    }
    FollowedRanks followed;
    ranks.only(numbers).forEach(job, [&](const RankPtr& rank) { followed.try_emplace(rank->number, rank, job); });
    return followed;
}

/// Multiplies the factors of the names that a piece of work answers to.
class Scaler {
public:
    Scaler(const Scales& scales, const FollowedRanks& ranks) : m_scales(scales), m_ranks(ranks) {}

    double factorOf(const Work& work)
    {
        std::set<const Scales::value_type*> matches;
        const auto match = [&](std::string_view name) {
            if (const auto scale = m_scales.find(name); scale != m_scales.end())
                matches.insert(&*scale);
        };
        match(pieceKey(work.kind));
        if (work.kind == PieceKind::Kernel)
            match("compute");
        if (work.slice.id != SliceId::None && work.kind != PieceKind::Launch && work.kind != PieceKind::Wait) {
            const Rank& rank = *m_ranks.at(work.slice.rank).rank;
            match(roleKey(rank.role(rank.slice(work.slice.id))));
            // Scaling a host operator scales all that runs inside it.
            constexpr int kMostLevels = 256;
            const bool isOnHost = work.kind == PieceKind::Host || work.kind == PieceKind::Runtime;
            const Track& track = rank.trackOf(work.slice.id);
            std::uint32_t index = track.indexOfSlice(work.slice.id);
            for (int level = 0; index != kNoParent && level < (isOnHost ? kMostLevels : 1);
                 index = track.slices[index].parent, ++level) {
                const Label& label = rank.label(track.slices[index]);
                match(rank.text(label.type));
                if (label.name != label.type)
                    match(rank.text(label.name));
            }
        }
        double factor = 1;
        for (const auto& scale : m_scales) {
            if (matches.contains(&scale)) {
                factor *= scale.second;
                used.insert(scale.first);
            }
        }
        return factor;
    }

    std::set<std::string> used;

private:
    const Scales& m_scales;
    const FollowedRanks& m_ranks;
};

/// The paths of a few steps. Their first pieces count from the batch's own.
struct BatchPaths {
    std::vector<PathStep> steps;
    std::vector<PathPiece> pieces;
    std::set<std::string> usedScales;
    std::int64_t droppedEdges = 0;
};

class PathFinder {
public:
    PathFinder(FollowedRanks& ranks, const Scales& scales, PathDetail detail, Diagnostics& diagnostics)
        : m_ranks(ranks), m_scales(scales), m_detail(detail)
    {
        Traffic traffic;
        for (const auto& [number, followed] : ranks)
            traffic.add(*followed.rank);
        m_matches = matchCollectives(traffic, diagnostics);
        for (const auto& [number, skew] : estimateSkews(traffic, m_matches))
            ranks.at(number).shiftNs = skew.shiftNs();
        m_collectives = std::move(traffic.collectives);
        for (const Match& match : m_matches) {
            for (const std::size_t index : match)
                m_matchOfSlice[{m_collectives[index].rank, m_collectives[index].slice}] = &match;
        }
    }

    /// Safe from any thread.
    [[nodiscard]] BatchPaths pathsOf(const StepBatch& batch, const Job& job) const
    {
        const auto& [rank, own] = *m_ranks.begin();
        const StepGraph graph(own.activity, batch, job,
                              [&](DependencyGraph& all, DependencyGraph::Point start, const RankGraph& part) {
                                  addOtherRanks(all, start, part, batch.range);
                              });
        Scaler scaler(m_scales, m_ranks);
        const auto factorOf = [&](const Work& work, TimeRange) { return scaler.factorOf(work); };
        const auto estimates = m_scales.empty() ? graph.unchanged() : graph.estimate(factorOf);
        BatchPaths paths{.usedScales = std::move(scaler.used), .droppedEdges = graph.droppedEdges()};
        for (std::size_t index = 0; index < estimates.size(); ++index) {
            const StepGraph::Window& window = graph.windows()[index];
            paths.steps.push_back({.rank = rank,
                                   .step = window.step != nullptr ? std::optional(window.step->number) : std::nullopt,
                                   .range = window.range,
                                   .estimatedNs = estimates[index].durationNs,
                                   .firstPiece = paths.pieces.size(),
                                   .hostNs = window.hostNs,
                                   .isHostLimited = estimates[index].isHostLimited && !window.range.empty()});
            if (m_detail == PathDetail::StepsOnly)
                continue;
            for (const StepGraph::Stretch& stretch : graph.pathOf(index))
                addPiece({stretch.range, stretch.work}, paths);
        }
        return paths;
    }

private:
    using Parts = std::map<int, const RankGraph*>;

    void addOtherRanks(DependencyGraph& graph, DependencyGraph::Point start, const RankGraph& own,
                       TimeRange range) const
    {
        if (m_matches.empty())
            return;
        std::deque<RankGraph> others;
        Parts parts{{m_ranks.begin()->first, &own}};
        for (const auto& [number, followed] : m_ranks) {
            if (!parts.contains(number))
                parts[number] = &others.emplace_back(graph, start, range, followed.activity, followed.shiftNs);
        }
        for (const auto& [number, part] : parts)
            addArrivals(graph, parts, number);
    }

    /// A collective ends on each rank only after all have arrived.
    void addArrivals(DependencyGraph& graph, const Parts& parts, int number) const
    {
        const RankGraph& part = *parts.at(number);
        for (const RankGraph::Task& own : part.tasks()) {
            const auto match = m_matchOfSlice.find({number, own.task.id()});
            if (match == m_matchOfSlice.end())
                continue;
            for (const std::size_t index : *match->second) {
                const RankGraph::Task* other = parts.at(m_collectives[index].rank)->taskOf(m_collectives[index].slice);
                // The root of a broadcast may be done before the others come.
                if (other != nullptr && other != &own && graph.timeOf(other->start) <= graph.timeOf(own.end))
                    graph.addEdge(other->start, own.end, part.workOf(own));
            }
        }
    }

    static void addPiece(const PathPiece& piece, BatchPaths& paths)
    {
        PathPiece* last = paths.pieces.size() > paths.steps.back().firstPiece ? &paths.pieces.back() : nullptr;
        if (last != nullptr && last->work.kind == piece.work.kind && last->work.slice == piece.work.slice)
            last->range.endNs = piece.range.endNs;
        else
            paths.pieces.push_back(piece);
    }

    const FollowedRanks& m_ranks;
    const Scales& m_scales;
    PathDetail m_detail;
    std::vector<Collective> m_collectives;
    std::vector<Match> m_matches;
    std::map<SliceRef, const Match*> m_matchOfSlice;
};

/// Gives the names of the scales that applied to something.
std::set<std::string> addBatches(const PathFinder& finder, const std::vector<StepBatch>& batches, CriticalPaths& paths,
                                 Diagnostics& diagnostics, const Job& job)
{
    std::set<std::string> usedScales;
    const auto find = [&](std::size_t index, std::size_t /*worker*/) { return finder.pathsOf(batches[index], job); };
    parallelInOrder(batches.size(), find, [&](BatchPaths batch) {
        for (PathStep& step : batch.steps) {
            step.firstPiece += paths.pieces.size();
            paths.steps.push_back(step);
        }
        paths.pieces.append(batch.pieces);
        usedScales.merge(batch.usedScales);
        if (batch.droppedEdges > 0)
            diagnostics.warn(
                "time-order", {},
                msg("Some dependencies run backwards in time or in a circle, and are left out of the critical path."),
                batch.droppedEdges);
    });
    return usedScales;
}

} // namespace

std::string_view pieceKey(PieceKind kind)
{
    constexpr std::array kKeys{"host", "runtime", "kernel", "copy", "communication", "launch", "wait"};
    return kKeys[indexOf(kind)];
}

const PathStep& CriticalPaths::stepOf(const PathPiece& piece) const
{
    const auto index = static_cast<std::size_t>(&piece - pieces.data());
    return std::ranges::upper_bound(steps, index, {}, &PathStep::firstPiece)[-1];
}

Target CriticalPaths::targetOf(const PathPiece& piece) const
{
    const SliceRef slice = piece.work.slice;
    return {slice.rank, piece.range.shifted(-ranks.at(slice.rank).shiftNs), slice.id};
}

std::string_view CriticalPaths::trackOf(const PathPiece& piece) const
{
    const Rank& rank = *ranks.at(piece.work.slice.rank).rank;
    return rank.tracks.empty() ? std::string_view() : rank.track(piece.work.track).info.name;
}

std::string_view CriticalPaths::nameOf(const PathPiece& piece) const
{
    if (piece.work.slice.id == SliceId::None)
        return piece.work.kind == PieceKind::Host ? "(untraced)" : "(idle)";
    const Rank& rank = *ranks.at(piece.work.slice.rank).rank;
    return rank.name(rank.slice(piece.work.slice.id));
}

std::string_view CriticalPaths::typeOf(const PathPiece& piece) const
{
    const Work& work = piece.work;
    if (work.slice.id == SliceId::None || work.kind == PieceKind::Launch || work.kind == PieceKind::Wait)
        return {};
    const Rank& rank = *ranks.at(work.slice.rank).rank;
    return rank.text(rank.label(rank.slice(work.slice.id)).type);
}

CriticalPaths criticalPaths(const RankSet& ranks, const Scope& scope, const Scales& scales, const Job& job,
                            PathDetail detail)
{
    CriticalPaths paths;
    Diagnostics diagnostics;
    FollowedRanks followed = loadFollowed(ranks, scope, diagnostics, job);
    if (followed.empty())
        return paths;
    const Rank& rank = *followed.begin()->second.rank;
    const RankActivity& activity = followed.begin()->second.activity;
    diagnostics.add(whatCausesLack(activity, scope));
    const PathFinder finder(followed, scales, detail, diagnostics);
    for (const auto& [number, each] : followed) {
        paths.ranks[number] = {each.rank, each.shiftNs};
        if (number != rank.number)
            diagnostics.add(caveatsOfFiles(*each.rank));
    }
    const std::set<std::string> usedScales = addBatches(finder, batchesOf(activity, scope), paths, diagnostics, job);
    if (rank.steps.empty() && !paths.steps.empty())
        diagnostics.info("no-steps", {}, msg("The profile marks no steps, so all of its work is taken as one."));
    const auto limited = std::ranges::find_if(paths.steps, &PathStep::isHostLimited);
    if (!scales.empty() && limited != paths.steps.end() && !activity.device.all().empty())
        diagnostics.info("host-limit", {},
                         msg("The host sets the pace of step %1: however fast the device is, the step takes about %2.",
                             *limited->step, formatDuration(limited->estimatedNs)),
                         std::ranges::count_if(paths.steps, &PathStep::isHostLimited));
    for (const auto& [name, factor] : scales) {
        if (!usedScales.contains(name) && !paths.steps.empty())
            diagnostics.warn(
                "unused-scale:" + name, {},
                msg("Nothing in these steps has the type, name or role %1, so scaling it changes nothing.", name));
    }
    paths.diagnostics = diagnostics.all();
    return paths;
}

} // namespace stepscope
