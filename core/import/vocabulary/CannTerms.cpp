#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {

Terms cannTerms()
{
    static constexpr Term kTerms[] = {
        {Calls,
         "aclrtSynchronizeDevice*|rtDeviceSynchronize*|DeviceSynchronize",
         {.activity = HostActivity::Synchronization, .blocking = Blocking::AllStreams}},
        {Calls,
         "aclrtSynchronize*|rtStreamSynchronize*|rtEventSynchronize*|StreamSynchronize|EventSynchronize",
         {.activity = HostActivity::Synchronization, .blocking = Blocking::OneStream}},
        {Calls, "aclrtMemcpy*Async*|rtMemcpy*Async*|MemcpyAsync", {.blocking = Blocking::OwnCopy}},
        {Calls,
         "aclrtMemcpy*|rtMemcpy*|MemCopySync",
         {.activity = HostActivity::Synchronization, .blocking = Blocking::OneStream}},
        {Calls, "aclrtFree|rtFree|DevFree", {.activity = HostActivity::Allocation, .blocking = Blocking::OneStream}},
        {Calls,
         "aclrtMalloc*|aclrtFree*|aclrtMapMem|aclrtUnmapMem|rtMalloc*|DevMalloc|HostMalloc|HostFree",
         {.activity = HostActivity::Allocation}},
        // Not `aclopCompileAndExecute`, through which every operator of the older kind is launched.
        {Calls, "opCompile|aclopCompile|aclopCompileV2", {.activity = HostActivity::Compilation}},
        {Calls, "aclmdlRIExecute*|aclmdlExecute*", {.launch = Launch::Graph}},
        {Calls, "launch|aclrtLaunchKernel*", {.launch = Launch::Kernel}},
        {Waits, "*WAIT*|*Wait*", {.waitsForEvent = true}},
        {Kernels, "Cast|TransData*|Transpose*", {.convertsLayout = true}},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
