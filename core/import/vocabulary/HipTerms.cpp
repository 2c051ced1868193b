#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {

Terms hipTerms()
{
    static constexpr Term kTerms[] = {
        {Calls,
         "hipDeviceSynchronize|hipCtxSynchronize",
         {.activity = HostActivity::Synchronization, .blocking = Blocking::AllStreams}},
        {Calls,
         "hipStreamSynchronize*|hipEventSynchronize",
         {.activity = HostActivity::Synchronization, .blocking = Blocking::OneStream}},
        {Calls, "hipMemcpy*Async*", {.blocking = Blocking::OwnCopy}},
        {Calls, "hipMemcpy*", {.activity = HostActivity::Synchronization, .blocking = Blocking::OneStream}},
        {Calls, "hipFree|hipHostFree", {.activity = HostActivity::Allocation, .blocking = Blocking::OneStream}},
        {Calls,
         "hipMalloc*|hipExtMalloc*|hipFree*|hipHostMalloc|hipHostAlloc|hipHostRegister|hipMemCreate|hipMemMap|hipMemUnmap",
         {.activity = HostActivity::Allocation}},
        {Calls, "hiprtcCompileProgram|hipModuleLoad*", {.activity = HostActivity::Compilation}},
        {Calls, "hipGraphLaunch*", {.launch = Launch::Graph}},
        {Calls,
         "hipLaunchKernel*|hipExtLaunchKernel|hipModuleLaunchKernel|hipExtModuleLaunchKernel",
         {.launch = Launch::Kernel}},
        // MIOpen
        {Kernels, "batched_transpose*", {.convertsLayout = true}},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
