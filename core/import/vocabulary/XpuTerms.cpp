#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {

Terms xpuTerms()
{
    // SYCL's Unified Runtime (`ur`, earlier `pi`), and Level Zero (`ze`) below it.
    static constexpr Term kTerms[] = {
        {Calls,
         "urQueueFinish|urEventWait|piQueueFinish|piEventsWait|ze*HostSynchronize|zeCommandQueueSynchronize",
         {.activity = HostActivity::Synchronization, .blocking = Blocking::OneStream}},
        {Calls, "urEnqueueUSMMemcpy*|piextUSMEnqueueMemcpy*", {.blocking = Blocking::OwnCopy}},
        {Calls,
         "urUSM*Alloc|urUSMFree|piextUSM*Alloc|piextUSMFree|zeMemAlloc*|zeMemFree*",
         {.activity = HostActivity::Allocation}},
        {Calls,
         "urEnqueueKernelLaunch*|piEnqueueKernelLaunch|zeCommandListAppendLaunchKernel",
         {.launch = Launch::Kernel}},
        {Calls, "urProgramBuild*|piProgramBuild|zeModuleCreate", {.activity = HostActivity::Compilation}},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
