#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {

Terms cudaTerms()
{
    static constexpr Term kTerms[] = {
        {Calls,
         "cudaDeviceSynchronize|cudaThreadSynchronize|cuCtxSynchronize*",
         {.activity = HostActivity::Synchronization, .blocking = Blocking::AllStreams}},
        {Calls,
         "cudaStreamSynchronize*|cudaEventSynchronize|cuStreamSynchronize*|cuEventSynchronize",
         {.activity = HostActivity::Synchronization, .blocking = Blocking::OneStream}},
        {Calls, "cudaMemcpy*Async*|cuMemcpy*Async*", {.blocking = Blocking::OwnCopy}},
        {Calls, "cudaMemcpy*|cuMemcpy*", {.activity = HostActivity::Synchronization, .blocking = Blocking::OneStream}},
        {Calls,
         "cudaFree|cuMemFree|cuMemFree_v2",
         {.activity = HostActivity::Allocation, .blocking = Blocking::OneStream}},
        {Calls,
         "cudaMalloc*|cudaFree*|cudaHostAlloc|cudaHostRegister|cudaHostUnregister",
         {.activity = HostActivity::Allocation}},
        {Calls,
         "cuMemAlloc*|cuMemFree*|cuMemHostAlloc|cuMemHostRegister*|cuMemCreate|cuMemMap|cuMemUnmap|cuMemRelease",
         {.activity = HostActivity::Allocation}},
        {Calls,
         "nvrtcCompileProgram|cuModuleLoad*|cuLibraryLoad*|cudaLibraryLoad*",
         {.activity = HostActivity::Compilation}},
        {Calls, "cudaGraphLaunch*|cuGraphLaunch*", {.launch = Launch::Graph}},
        {Calls, "cudaLaunchKernel*|cudaLaunchCooperativeKernel*|cuLaunchKernel*", {.launch = Launch::Kernel}},
        // ROCm's copies have the same names.
        {Copies, "Memcpy HtoD (Pageable*", {.copy = CopyKind::FromPageable}},
        {Copies, "Memcpy HtoD*", {.copy = CopyKind::ToDevice}},
        {Copies, "Memcpy DtoH*", {.copy = CopyKind::ToHost}},
        {Copies, "Memcpy DtoD*|Memcpy PtoP*|Memset*", {.copy = CopyKind::WithinDevice}},
        {Waits, "Stream Wait Event", {.waitsForEvent = true}},
        // cuDNN
        {Kernels, "*nchwToNhwc*|*nhwcToNchw*|*tensorTransform*|*convertTensor*", {.convertsLayout = true}},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
