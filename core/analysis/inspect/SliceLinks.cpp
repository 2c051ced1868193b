#include "core/analysis/inspect/SliceLinks.h"

#include "core/analysis/communication/Matching.h"

namespace stepscope {
namespace {

constexpr std::size_t kMostLinks = 300;

class LinkFinder {
public:
    LinkFinder(const Rank& rank, SliceId id) : m_rank(rank), m_id(id) {}

    SliceLinks find(const Job& job)
    {
        if (m_rank.trackOf(m_id).info.side == Side::Device) {
            addLaunchOrigin();
        } else {
            addLaunchedWork(job);
            addForwardOperator();
        }
        addOtherFlows();
        return std::move(m_links);
    }

private:
    [[nodiscard]] SliceRef ref(SliceId id) const { return {m_rank.number, id}; }
    [[nodiscard]] bool isLaunch(const Flow& flow) const
    {
        return (flow.kind == FlowKind::Launch || flow.kind == FlowKind::Operator) &&
               m_rank.trackOf(flow.to).info.side == Side::Device;
    }

    void arrow(SliceId from, SliceId to)
    {
        if (from != to && m_links.arrows.size() < kMostLinks)
            m_links.arrows.push_back({ref(from), ref(to)});
    }

    /// The first slice that is related in a direction is where following leads.
    void relate(Message relation, SliceId id, std::optional<SliceRef>& way)
    {
        if (id == m_id || m_links.related.size() >= kMostLinks)
            return;
        m_links.related.push_back({std::move(relation), ref(id)});
        way = way.value_or(ref(id));
    }

    void addLaunchOrigin()
    {
        const SliceId hostOperator = m_rank.hostOperatorOf(m_id);
        SliceId call = m_rank.slice(m_id).launcher;
        call = call == SliceId::None ? hostOperator : call;
        if (call == SliceId::None)
            return;
        if (hostOperator != SliceId::None) {
            relate(msg("Host operator"), hostOperator, m_links.back);
            arrow(hostOperator, call);
        }
        if (call != hostOperator)
            relate(msg("Runtime call"), call, m_links.back);
        arrow(call, m_id);
        if (m_rank.isAligned(m_rank.trackOf(call).info) && m_rank.isAligned(m_rank.trackOf(m_id).info)) {
            m_links.launchLatencyNs = m_rank.slice(m_id).startNs - m_rank.slice(call).startNs;
            m_links.queueNs = std::max<TimeNs>(0, m_rank.slice(m_id).startNs - m_rank.slice(call).endNs());
        }
    }

    [[nodiscard]] std::vector<SliceId> launchedWork(const Job& job) const
    {
        const Track& track = m_rank.trackOf(m_id);
        const TimeNs endNs = m_rank.slice(m_id).endNs();
        const SliceId last =
            track.idAt(std::ranges::lower_bound(track.slices, endNs, {}, &Slice::startNs) - track.slices.begin());
        // A slice's descendants follow it, so their flows lie together.
        const auto sourceOf = [this](std::uint32_t index) { return m_rank.flows[index].from; };
        std::vector<SliceId> work;
        for (const auto* index = std::ranges::lower_bound(m_rank.flowsBySource, m_id, {}, sourceOf);
             index != m_rank.flowsBySource.end() && (sourceOf(*index) < last || sourceOf(*index) == m_id); ++index) {
            job.check();
            if (const Flow& flow = m_rank.flows[*index]; isLaunch(flow) && m_rank.slice(flow.from).endNs() <= endNs)
                work.push_back(flow.to);
        }
        std::ranges::sort(work, {}, [this](SliceId id) { return std::pair(m_rank.slice(id).startNs, id); });
        work.erase(std::unique(work.begin(), work.end()), work.end());
        return work;
    }

    void addLaunchedWork(const Job& job)
    {
        const std::vector<SliceId> work = launchedWork(job);
        if (m_rank.role(m_rank.slice(m_id)) == Role::RuntimeCall) {
            const SliceId hostOperator = m_rank.hostOperatorOf(work.empty() ? m_id : work.front());
            if (hostOperator != SliceId::None) {
                relate(msg("Host operator"), hostOperator, m_links.back);
                arrow(hostOperator, m_id);
            }
        }
        for (const SliceId id : work) {
            const Slice& slice = m_rank.slice(id);
            if (isDeviceWork(m_rank.role(slice))) {
                ++m_links.launchedCount;
                m_links.launchedNs = saturatingAdd(m_links.launchedNs, slice.durationNs);
            }
            if (m_links.related.size() >= kMostLinks / 2)
                continue;
            relate(roleTitle(m_rank.role(slice)), id, m_links.on);
            const SliceId call = slice.launcher == SliceId::None ? m_id : slice.launcher;
            if (&m_rank.trackOf(call) != &m_rank.trackOf(m_id) || work.size() == 1)
                arrow(m_id, call);
            arrow(call, id);
        }
    }

    /// The flow ends at one operator of the backward pass, and those within it share its origin.
    void addForwardOperator()
    {
        constexpr int kLongestWalk = 32;
        SliceId id = m_id;
        for (int walked = 0; id != SliceId::None && walked < kLongestWalk; ++walked, id = m_rank.parentOf(id)) {
            for (const Flow& flow : m_rank.flowsInto(id)) {
                if (flow.kind == FlowKind::Backward) {
                    relate(msg("Forward operator"), flow.from, m_links.back);
                    arrow(flow.from, id);
                    return;
                }
            }
        }
    }

    void addOtherFlows()
    {
        for (const Flow& flow : m_rank.flowsInto(m_id)) {
            if (!isLaunch(flow) && flow.kind != FlowKind::Backward) {
                relate(flow.kind == FlowKind::Queue ? msg("Queued by") : msg("Flow from"), flow.from, m_links.back);
                arrow(flow.from, m_id);
            }
        }
        for (const Flow& flow : m_rank.flowsOutOf(m_id)) {
            if (!isLaunch(flow)) {
                relate(flow.kind == FlowKind::Backward ? msg("Backward operator") : msg("Flow to"), flow.to,
                       m_links.on);
                arrow(m_id, flow.to);
            }
        }
    }

    const Rank& m_rank;
    SliceId m_id;
    SliceLinks m_links;
};

/// Arrows run down the ranks, and following goes round them.
void addPeers(SliceLinks& links, const std::vector<RankPtr>& ranks, const Rank& own, SliceRef slice, const Job& job)
{
    std::vector<SliceRef> members;
    for (const RankPtr& other : ranks) {
        job.check();
        const SliceId id = other.get() == &own ? slice.id : matchingCollective(own, slice.id, *other);
        if (id == SliceId::None)
            continue;
        if (!members.empty())
            links.arrows.push_back({members.back(), {other->number, id}});
        members.push_back({other->number, id});
        if (other.get() != &own)
            links.related.push_back({msg("On rank %1", other->number), members.back()});
    }
    if (members.size() > 1)
        links.on = members[(std::ranges::find(members, slice) - members.begin() + 1) % members.size()];
}

} // namespace

SliceLinks linksOf(const std::vector<RankPtr>& ranks, SliceRef slice, const Job& job)
{
    const Rank& rank = **std::ranges::find(ranks, slice.rank, &Rank::number);
    SliceLinks links = LinkFinder(rank, slice.id).find(job);
    if (rank.role(rank.slice(slice.id)) == Role::Collective)
        addPeers(links, ranks, rank, slice, job);
    return links;
}

} // namespace stepscope
