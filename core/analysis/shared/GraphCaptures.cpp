#include "core/analysis/shared/GraphCaptures.h"

#include "core/analysis/shared/WorkNames.h"
#include "core/import/vocabulary/WorkTerms.h"

#include <map>

namespace stepscope {
namespace {

struct Replay {
    const Track* stream = nullptr; ///< Null where it ran on several, so that its kernels have no one order.
    std::vector<SliceId> kernels;
};

/// The replays of each step, in the order of their launches.
std::map<const Step*, std::vector<Replay>> replaysOfSteps(const Rank& rank)
{
    std::map<SliceId, Replay> byLaunch;
    for (const Track& track : rank.tracks) {
        for (std::size_t index = 0; track.has(Role::Kernel) && index < track.slices.size(); ++index) {
            const Slice& task = track.slices[index];
            if (task.launcher == SliceId::None ||
                (rank.role(task) != Role::Kernel && rank.role(task) != Role::Collective) ||
                rank.traits(rank.slice(task.launcher)).launch != Launch::Graph)
                continue;
            Replay& replay = byLaunch.try_emplace(task.launcher, Replay{&track}).first->second;
            replay.stream = replay.stream == &track ? &track : nullptr;
            replay.kernels.push_back(track.idAt(index));
        }
    }
    std::map<const Step*, std::vector<Replay>> ofSteps;
    for (auto& [launch, replay] : byLaunch)
        ofSteps[rank.stepMarkedAt(rank.slice(launch).startNs)].push_back(std::move(replay));
    return ofSteps;
}

std::optional<std::int64_t> tokensOfCapture(const Rank& rank, const CapturedGraph& graph)
{
    constexpr int kMostLevels = 256;
    SliceId id = graph.begin;
    for (int level = 0; id != SliceId::None && level < kMostLevels; id = rank.parentOf(id), ++level) {
        if (const auto tokens = vocabulary::capturedTokensOf(rank.name(rank.slice(id))))
            return tokens;
    }
    return {};
}

class CaptureMatcher {
public:
    explicit CaptureMatcher(const Rank& rank) : m_rank(rank)
    {
        for (CapturedGraph& graph : capturedGraphs(rank)) {
            if (const auto tokens = tokensOfCapture(rank, graph))
                m_byTokens[*tokens].push_back(std::move(graph));
            else
                m_byLength[graph.launches.size()].push_back(std::move(graph));
        }
    }

    tsl::robin_map<SliceId, SliceId> match()
    {
        if (m_byTokens.empty() && m_byLength.empty())
            return {};
        for (const auto& [step, replays] : replaysOfSteps(m_rank)) {
            if (step != nullptr && step->iteration.tokens)
                matchIteration(*step->iteration.tokens, replays);
            for (const Replay& replay : replays) {
                const auto alike = m_byLength.find(replay.kernels.size());
                if (alike != m_byLength.end() && alike->second.size() == 1 && fits(replay, alike->second[0]))
                    tie(replay, alike->second[0]);
            }
        }
        return std::move(m_launches);
    }

private:
    /// An engine pads its batch to the next size that it has captured, whole or in pieces.
    void matchIteration(std::int64_t tokens, const std::vector<Replay>& replays)
    {
        constexpr std::int64_t kLeastPadding = 16;
        const auto padded = m_byTokens.lower_bound(tokens);
        if (padded == m_byTokens.end() || padded->first - tokens > std::max(tokens, kLeastPadding))
            return;
        const auto run =
            std::ranges::search(padded->second, replays,
                                [&](const CapturedGraph& graph, const Replay& replay) { return fits(replay, graph); });
        for (std::size_t index = 0; index < run.size(); ++index)
            tie(replays[index], *(run.begin() + static_cast<std::ptrdiff_t>(index)));
    }

    /// As many kernels, and no matmul or attention where the capture's operator is known to launch none.
    [[nodiscard]] bool fits(const Replay& replay, const CapturedGraph& graph) const
    {
        const auto agree = [&](SliceId kernel, SliceId launch) {
            const SliceId call = m_rank.hostOperatorOf(launch);
            const WorkClass captured =
                call == SliceId::None ? WorkClass::Other : m_rank.traits(m_rank.slice(call)).workClass;
            return !isMatrixWork(m_rank.traits(m_rank.slice(kernel)).workClass) || isMatrixWork(captured) ||
                   captured == WorkClass::Other;
        };
        return replay.stream != nullptr && std::ranges::equal(replay.kernels, graph.launches, agree);
    }

    void tie(const Replay& replay, const CapturedGraph& graph)
    {
        for (std::size_t index = 0; index < replay.kernels.size(); ++index)
            m_launches.try_emplace(replay.kernels[index], graph.launches[index]);
    }

    const Rank& m_rank;
    std::map<std::int64_t, std::vector<CapturedGraph>> m_byTokens;
    std::map<std::size_t, std::vector<CapturedGraph>> m_byLength; ///< Those of no engine.
    tsl::robin_map<SliceId, SliceId> m_launches;
};

} // namespace

std::vector<CapturedGraph> capturedGraphs(const Rank& rank)
{
    std::vector<CapturedGraph> graphs;
    for (const Track& track : rank.tracks) {
        CapturedGraph open;
        for (std::size_t index = 0; track.has(Role::RuntimeCall) && index < track.slices.size(); ++index) {
            const Traits& traits = rank.traits(track.slices[index]);
            if (traits.capturing == Capturing::Begins) {
                open = {.begin = track.idAt(index)};
            } else if (open.begin != SliceId::None && traits.launch == Launch::Kernel) {
                open.launches.push_back(track.idAt(index));
            } else if (open.begin != SliceId::None && traits.capturing == Capturing::Ends) {
                open.end = track.idAt(index);
                graphs.push_back(std::exchange(open, {}));
            }
        }
    }
    return graphs;
}

SliceId GraphCaptures::launchOf(SliceId kernel)
{
    if (!m_launches)
        m_launches = CaptureMatcher(m_rank).match();
    const auto launch = m_launches->find(kernel);
    return launch == m_launches->end() ? SliceId::None : launch->second;
}

} // namespace stepscope
