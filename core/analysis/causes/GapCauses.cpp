#include "core/analysis/causes/Gaps.h"

#include "core/analysis/shared/Statistics.h"
#include "core/analysis/steps/Steps.h"
#include "core/base/InOrder.h"
#include "core/model/Lanes.h"

namespace stepscope {
namespace {

/// A thread that the device waits for, until it has done its part in launching the next kernel.
struct LateThread {
    const HostThread* thread = nullptr; ///< May be null.
    TimeNs doneNs = -kMaxTimeNs;
    SliceId origin = SliceId::None; ///< Its operator or call for that kernel.
};

/// Splits idle intervals by cause. docs/causes.md gives the order of precedence.
class GapSplitter {
public:
    GapSplitter(const RankActivity& activity, std::vector<Gap>& gaps)
        : m_activity(activity), m_rank(activity.rank), m_gaps(gaps)
    {
    }

    void addIdle(TimeRange range, const Step* step)
    {
        begin(range, step);
        findLateThreads();
        if (m_feeder.thread == nullptr && m_launcher.origin != SliceId::None)
            findHandOver(range);
        splitByLoading(range);
    }

    void addUnrecorded(TimeRange range, const Step* step)
    {
        begin(range, step);
        add(range, GapCause::Unrecorded, m_next != nullptr ? m_next->slice->launcher : SliceId::None);
    }

private:
    void begin(TimeRange range, const Step* step)
    {
        m_step = step;
        m_next = m_activity.device.nextFrom(range.endNs);
    }

    [[nodiscard]] const HostThread* threadOf(SliceId id) const { return m_activity.host.of(m_rank.trackOf(id)); }

    void findLateThreads()
    {
        m_feeder = m_launcher = {};
        if (m_next == nullptr && m_activity.lastLinked != nullptr) {
            // After the last kernel, the host launches nothing more.
            const HostThread* marking = m_step != nullptr ? m_activity.host.markerThreadOf(*m_step) : nullptr;
            if (marking != nullptr)
                m_launcher = {marking, kMaxTimeNs};
        } else if (const Slice* launch = m_next != nullptr ? launchOf(m_rank, *m_next->slice) : nullptr) {
            const SliceId launcher = m_next->slice->launcher;
            const SliceId hostOperator = m_rank.hostOperatorOf(m_next->id());
            m_launcher = {threadOf(launcher), launch->endNs(), launcher};
            if (hostOperator != SliceId::None && threadOf(hostOperator) == m_launcher.thread)
                m_launcher.origin = hostOperator;
            else if (hostOperator != SliceId::None)
                m_feeder = {threadOf(hostOperator), std::min(launch->endNs(), m_rank.slice(hostOperator).endNs()),
                            hostOperator};
        }
    }

    /// The launching thread may itself wait for the one that launched the kernel before, as the main thread does for
    /// the backward pass. That one then feeds it, until its last operator ends.
    void findHandOver(TimeRange gap)
    {
        constexpr TimeNs kShortestHandOverNs = 50'000;
        if (gap.durationNs() < kShortestHandOverNs || m_next == m_activity.device.all().data() ||
            m_launcher.thread == nullptr)
            return;
        const SliceId before = m_rank.hostOperatorOf(m_next[-1].id());
        const HostThread* other = before != SliceId::None ? threadOf(before) : nullptr;
        if (other == nullptr || other == m_launcher.thread)
            return;
        const auto isBusy = [&](const Slice& slice) {
            return m_rank.role(slice) == Role::HostOperator || m_rank.role(slice) == Role::RuntimeCall;
        };
        const std::span<const Slice> own =
            slicesStartingIn(*m_launcher.thread->tracks.front(), {gap.startNs, m_launcher.doneNs});
        const auto resumed = std::ranges::find_if(own, isBusy);
        if (resumed == own.end())
            return;
        TimeNs doneNs = m_rank.slice(before).endNs();
        for (const Slice& slice :
             slicesStartingIn(*other->tracks.front(), {m_rank.slice(before).startNs, resumed->startNs})) {
            if (isBusy(slice))
                doneNs = std::max(doneNs, slice.endNs());
        }
        // Threads that are busy side by side do not wait for each other.
        const bool wasBusy = m_rank.slice(m_launcher.origin).startNs < gap.startNs;
        if (doneNs <= resumed->startNs && !wasBusy)
            m_feeder = {other, doneNs, before};
    }

    /// Gives the parts of `range` that a late thread spends on `activity` to it, and hands on the rest.
    template <typename Rest>
    void splitBy(const LateThread& late, HostActivity activity, TimeRange range, Rest rest)
    {
        const TimeRange whileLate = range.intersected({range.startNs, late.doneNs});
        if (late.thread != nullptr && !whileLate.empty()) {
            for (const HostSpan& span : late.thread->spansOf(activity, whileLate)) {
                const TimeRange part = whileLate.intersected(span.range);
                if (part.startNs > range.startNs)
                    rest({range.startNs, part.startNs});
                add(part, static_cast<GapCause>(indexOf(GapCause::DataLoading) + indexOf(activity)), span.slice);
                range.startNs = part.endNs;
            }
        }
        if (!range.empty())
            rest(range);
    }

    template <typename Rest>
    void splitByBothThreads(HostActivity activity, TimeRange range, Rest rest)
    {
        splitBy(m_feeder, activity, range, [&](TimeRange left) { splitBy(m_launcher, activity, left, rest); });
    }

    void splitByLoading(TimeRange range)
    {
        splitByBothThreads(HostActivity::DataLoading, range, [this](TimeRange left) { splitByCopies(left); });
    }

    void splitByCopies(TimeRange range)
    {
        // No other task runs in an idle interval.
        for (const DeviceTask& copy : m_activity.device.around(range)) {
            const TimeRange part = range.intersected(copy.slice->range());
            if (part.empty())
                continue;
            if (part.startNs > range.startNs)
                splitByActivities({range.startNs, part.startNs}, HostActivity::Synchronization);
            add(part, GapCause::Copy, copy.id());
            range.startNs = part.endNs;
        }
        if (!range.empty())
            splitByActivities(range, HostActivity::Synchronization);
    }

    void splitByActivities(TimeRange range, HostActivity first)
    {
        if (first == HostActivity::None || range.startNs >= m_launcher.doneNs) {
            addUnexplained(range);
            return;
        }
        const auto following = static_cast<HostActivity>(indexOf(first) + 1);
        splitByBothThreads(first, range, [this, following](TimeRange left) { splitByActivities(left, following); });
    }

    void addUnexplained(TimeRange range)
    {
        for (const LateThread* late : {&m_feeder, &m_launcher}) {
            const TimeRange part = range.intersected({range.startNs, late->doneNs});
            if (part.empty())
                continue;
            const SliceId over =
                late->thread != nullptr ? m_activity.host.sliceOver(*late->thread, part) : SliceId::None;
            add(part, GapCause::Host, over != SliceId::None || !isMostlyIn(late->origin, part) ? over : late->origin);
            range.startNs = part.endNs;
        }
        if (range.empty())
            return;
        if (m_next == nullptr || m_launcher.origin == SliceId::None)
            add(range, GapCause::Unknown, SliceId::None);
        else if (m_next->wait != nullptr)
            add(range, GapCause::Dependency, m_next->track->idOf(*m_next->wait));
        else
            add(range, GapCause::LaunchOverhead, m_next->slice->launcher);
    }

    /// Whether the operator or call stands for the stretch. A short one is the cost of dispatching it, whereas a long
    /// one outside it is code that the profile does not trace.
    [[nodiscard]] bool isMostlyIn(SliceId origin, TimeRange part) const
    {
        constexpr TimeNs kLongestDispatchNs = 500'000;
        return origin != SliceId::None &&
               (part.durationNs() < kLongestDispatchNs ||
                part.intersected(m_rank.slice(origin).range()).durationNs() > part.durationNs() / 2);
    }

    void add(TimeRange range, GapCause cause, SliceId behind)
    {
        m_gaps.push_back({range, m_step, cause, behind, m_next != nullptr ? m_next->id() : SliceId::None});
    }

    const RankActivity& m_activity;
    const Rank& m_rank;
    std::vector<Gap>& m_gaps;
    // Of the interval at hand.
    const Step* m_step = nullptr;
    const DeviceTask* m_next = nullptr;
    LateThread m_feeder; ///< Behind a task queue, the operator's thread; or see findHandOver().
    LateThread m_launcher;
};

std::vector<Gap> gapsInWindow(const RankActivity& activity, TimeRange window, const Step* step, const Job& job)
{
    std::vector<Gap> gaps;
    GapSplitter splitter(activity, gaps);
    for (const Slice& idle : slicesTouching(activity.rank.derivedTrack(TrackKind::Idle), window)) {
        job.check();
        splitter.addIdle(window.intersected(idle.range()), step);
    }
    const auto middle = std::ssize(gaps);
    for (const Slice& unrecorded : slicesTouching(activity.rank.derivedTrack(TrackKind::Unrecorded), window))
        splitter.addUnrecorded(window.intersected(unrecorded.range()), step);
    std::inplace_merge(gaps.begin(), gaps.begin() + middle, gaps.end(),
                       [](const Gap& a, const Gap& b) { return a.range.startNs < b.range.startNs; });
    return gaps;
}

} // namespace

std::vector<Gap> gapsOf(const RankActivity& activity, const Scope& scope, const Job& job)
{
    const Rank& rank = activity.rank;
    if (rank.steps.empty() && !scope.steps)
        return gapsInWindow(activity, wholeRow(rank, scope).span.value_or(TimeRange{}), nullptr, job);
    const auto gapsOfStep = [&](std::size_t index, std::size_t /*worker*/) {
        const Step& step = rank.steps[index];
        const bool counts = scope.hasStep(rank, step) && !step.lacksKernels;
        return counts ? gapsInWindow(activity, step.range, &step, job) : std::vector<Gap>();
    };
    std::vector<Gap> gaps;
    parallelInOrder(rank.steps.size(), gapsOfStep,
                    [&](const std::vector<Gap>& more) { gaps.insert(gaps.end(), more.begin(), more.end()); });
    return gaps;
}

} // namespace stepscope
