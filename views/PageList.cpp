#include "views/PageList.h"

#include "core/analysis/resources/Pipeline.h"
#include "views/advise/AdvicePage.h"
#include "views/comm/CommPage.h"
#include "views/compare/ComparePage.h"
#include "views/cpu/CpuPage.h"
#include "views/efficiency/EfficiencyPage.h"
#include "views/gaps/GapsPage.h"
#include "views/memory/MemoryPage.h"
#include "views/ops/KernelsPage.h"
#include "views/ops/OperatorsPage.h"
#include "views/overview/OverviewPage.h"
#include "views/path/PathPage.h"
#include "views/pipeline/PipelinePage.h"
#include "views/query/QueryPage.h"
#include "views/ranks/RanksPage.h"
#include "views/session/Page.h"
#include "views/steps/StepsPage.h"
#include "views/tensors/TensorsPage.h"
#include "views/timeline/TimelinePage.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {
namespace {

template <typename Kind>
PageEntry page(const char* key, const Message& title, PageGroup group, bool (*hasContent)(Session&))
{
    return {qs(key), qs(title), [](Session& session) -> Page* { return new Kind(session); }, group, hasContent};
}

bool holdsRole(const Rank& rank, std::uint32_t roles)
{
    return std::ranges::any_of(rank.tracks, [roles](const Track& track) { return (track.roles & roles) != 0; });
}

bool holdsEvents(const Rank& rank)
{
    return !rank.tracks.empty() || !rank.counters.empty();
}

bool holdsTasks(const Rank& rank)
{
    return std::ranges::any_of(rank.tracks, &Track::hasDeviceWork);
}

bool holdsKernels(const Rank& rank)
{
    return holdsRole(rank, roleBit(Role::Kernel));
}

bool holdsWork(const Rank& rank)
{
    return holdsTasks(rank) || holdsRole(rank, roleBit(Role::HostOperator));
}

bool holdsOperators(const Rank& rank)
{
    return holdsWork(rank) || !rank.operatorTotals.empty();
}

bool holdsSteps(const Rank& rank)
{
    return !rank.steps.empty() || !rank.stepTotals.empty() || holdsTasks(rank);
}

bool holdsGaps(const Rank& rank)
{
    return rank.derivedTrack(TrackKind::Idle) != nullptr || rank.derivedTrack(TrackKind::Unrecorded) != nullptr;
}

bool holdsCommunication(const Rank& rank)
{
    return holdsRole(rank, roleBit(Role::Collective)) || !rank.collectiveRecords.empty() || !rank.linkRecords.empty() ||
           std::ranges::any_of(rank.labels, [](const Label& label) { return label.traits.isHostCollective; });
}

bool holdsMemory(const Rank& rank)
{
    return !rank.resources.memory.empty() || !rank.resources.allocations.empty() || !rank.resources.graphs.empty();
}

bool holdsCpuUse(const Rank& rank)
{
    const auto isThread = [](const Track& track) { return !track.isDerived() && track.info.side == Side::Host; };
    return !rank.resources.cpuSeries.empty() || std::ranges::any_of(rank.tracks, isThread);
}

template <bool (*holds)(const Rank&)>
bool inShownRanks(Session& session)
{
    return std::ranges::any_of(session.selection().ranks(), [](const RankPtr& rank) { return holds(*rank); });
}

bool hasOpenDump(Session& session)
{
    return session.navigator().nearestWhere([](const Rank& rank) { return !rank.resources.tensors.empty(); }) !=
           nullptr;
}

bool alwaysHasContent(Session& /*session*/)
{
    return true;
}

} // namespace

QString groupTitle(PageGroup group)
{
    switch (group) {
    case PageGroup::Time:
        return qs(msg("Where time goes"));
    case PageGroup::Operators:
        return qs(msg("What runs"));
    case PageGroup::Ranks:
        return qs(msg("Who waits"));
    case PageGroup::Resources:
        return qs(msg("What is used"));
    default:
        return qs(msg("Tools"));
    }
}

QString firstPageOf(const Rank& rank)
{
    if (rank.format == "memory-snapshot")
        return QStringLiteral("memory");
    const bool isDump = rank.tracks.empty() && !rank.resources.tensors.empty();
    return isDump ? QStringLiteral("tensors") : QStringLiteral("overview");
}

std::vector<PageEntry> pageList()
{
    return {
        page<OverviewPage>("overview", msg("Overview"), PageGroup::Time, alwaysHasContent),
        page<TimelinePage>("timeline", msg("Timeline"), PageGroup::Time, inShownRanks<holdsEvents>),
        page<OperatorsPage>("ops", msg("Operators"), PageGroup::Operators, inShownRanks<holdsOperators>),
        page<EfficiencyPage>("efficiency", msg("Efficiency"), PageGroup::Operators, inShownRanks<holdsKernels>),
        page<KernelsPage>("kernels", msg("Kernels"), PageGroup::Operators, inShownRanks<holdsTasks>),
        page<StepsPage>("steps", msg("Steps"), PageGroup::Time, inShownRanks<holdsSteps>),
        page<CommPage>("comm", msg("Communication"), PageGroup::Ranks, inShownRanks<holdsCommunication>),
        page<RanksPage>("ranks", msg("Ranks"), PageGroup::Ranks, inShownRanks<holdsSteps>),
        page<MemoryPage>("memory", msg("Memory"), PageGroup::Resources, inShownRanks<holdsMemory>),
        page<CpuPage>("cpu", msg("CPU"), PageGroup::Resources, inShownRanks<holdsCpuUse>),
        page<PipelinePage>("pipeline", msg("Data pipeline"), PageGroup::Resources, inShownRanks<hasPipeline>),
        page<TensorsPage>("tensors", msg("Tensors"), PageGroup::Resources, hasOpenDump),
        page<GapsPage>("gaps", msg("Idle gaps"), PageGroup::Time, inShownRanks<holdsGaps>),
        page<PathPage>("path", msg("Critical path"), PageGroup::Time, inShownRanks<holdsWork>),
        page<AdvicePage>("advise", msg("Advice"), PageGroup::Tools, alwaysHasContent),
        page<ComparePage>("compare", msg("Compare"), PageGroup::Tools, alwaysHasContent),
        page<QueryPage>("query", msg("SQL"), PageGroup::Tools, alwaysHasContent),
    };
}

} // namespace stepscope::views
