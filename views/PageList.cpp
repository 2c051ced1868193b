#include "views/PageList.h"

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
PageEntry page(const char* key, const Message& title)
{
    return {qs(key), qs(title), [](Session& session) -> Page* { return new Kind(session); }};
}

} // namespace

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
        page<OverviewPage>("overview", msg("Overview")),
        page<TimelinePage>("timeline", msg("Timeline")),
        page<OperatorsPage>("ops", msg("Operators")),
        page<EfficiencyPage>("efficiency", msg("Efficiency")),
        page<KernelsPage>("kernels", msg("Kernels")),
        page<StepsPage>("steps", msg("Steps")),
        page<CommPage>("comm", msg("Communication")),
        page<RanksPage>("ranks", msg("Ranks")),
        page<MemoryPage>("memory", msg("Memory")),
        page<CpuPage>("cpu", msg("CPU")),
        page<PipelinePage>("pipeline", msg("Data pipeline")),
        page<TensorsPage>("tensors", msg("Tensors")),
        page<GapsPage>("gaps", msg("Idle gaps")),
        page<PathPage>("path", msg("Critical path")),
        page<AdvicePage>("advise", msg("Advice")),
        page<ComparePage>("compare", msg("Compare")),
        page<QueryPage>("query", msg("SQL")),
    };
}

} // namespace stepscope::views
