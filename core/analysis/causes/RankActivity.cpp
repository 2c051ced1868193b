#include "core/analysis/causes/RankActivity.h"

#include "core/analysis/shared/Caveats.h"
#include "core/model/LaunchQueue.h"

namespace stepscope {

RankActivity::RankActivity(const Rank& of, const Job& job) : rank(of), host(of, job), device(of, job)
{
    const std::vector<DeviceTask>& tasks = device.all();
    const auto last = std::find_if(tasks.rbegin(), tasks.rend(),
                                   [&](const DeviceTask& task) { return launchOf(rank, *task.slice) != nullptr; });
    lastLinked = last == tasks.rend() ? nullptr : &*last;

    // No producer records the queue's size. Where it fills, the number that wait stays near its highest.
    constexpr double kShortestQueue = 4;
    const Counter* queue = launchQueueOf(rank);
    const double longest = queue != nullptr ? queue->extremesOf(0, queue->samples.size()).maximum : 0;
    if (longest >= kShortestQueue) {
        m_fullQueue = longest / 2;
        findUsualCalls(job);
    }
}

void RankActivity::findUsualCalls(const Job& job)
{
    // Most calls may have blocked, so the shortest tenth sets the measure.
    std::map<LabelId, std::vector<TimeNs>> durationsNs;
    for (const Track& track : rank.tracks) {
        if (!track.has(Role::RuntimeCall))
            continue;
        job.check();
        for (const Slice& slice : track.slices) {
            if (rank.traits(slice).launch != Launch::None)
                durationsNs[slice.label].push_back(slice.durationNs);
        }
    }
    constexpr TimeNs kLongestKernelLaunchNs = 20'000;
    m_usualNs.resize(rank.labels.size());
    for (auto& [label, values] : durationsNs) {
        const auto tenth = values.begin() + std::ssize(values) / 10;
        std::ranges::nth_element(values, tenth);
        const bool isGraph = rank.label(label).traits.launch == Launch::Graph;
        m_usualNs[indexOf(label)] = isGraph ? *tenth : std::min(*tenth, kLongestKernelLaunchNs);
    }
}

std::optional<TimeNs> RankActivity::queueWaitFromNs(const Slice& call) const
{
    if (m_usualNs.empty() || rank.traits(call).launch == Launch::None)
        return {};
    constexpr TimeNs kJitterNs = 20'000;
    const TimeNs usualNs = m_usualNs[indexOf(call.label)];
    if ((call.durationNs - kJitterNs) / 3 <= usualNs)
        return {};
    const Counter& queue = *launchQueueOf(rank);
    const std::size_t next = queue.firstFrom(call.startNs + 1);
    if (next == 0 || queue.samples[next - 1].value < m_fullQueue)
        return {};
    return call.startNs + usualNs;
}

std::vector<Diagnostic> whatCausesLack(const RankActivity& activity, const Scope& scope)
{
    const Rank& rank = activity.rank;
    const std::vector<DeviceTask>& tasks = activity.device.all();
    Diagnostics diagnostics;
    diagnostics.add(caveatsOfSteps(rank, scope));
    // What was queued before the recording has no link, and lies in no step.
    const TimeNs firstNs = rank.steps.empty() ? -kMaxTimeNs : rank.steps.front().range.startNs;
    const auto unlinked = std::ranges::count_if(tasks, [&](const DeviceTask& task) {
        return task.slice->startNs >= firstNs && launchOf(rank, *task.slice) == nullptr;
    });
    if (std::ranges::none_of(tasks, [&](const DeviceTask& task) { return rank.role(*task.slice) == Role::Kernel; })) {
        diagnostics.info(
            "no-kernels", {},
            msg("Rank %1 has no device kernels, so its idle time and the causes are unknown.", rank.number));
    } else if (activity.lastLinked == nullptr) {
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

} // namespace stepscope
