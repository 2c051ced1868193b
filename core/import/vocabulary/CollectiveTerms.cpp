#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {

Terms collectiveTerms()
{
    static constexpr Term kTerms[] = {
        // The kernels of communication libraries. ROCm leaves some names mangled, and those start with `_Z`.
        {Kernels, "nccl*|rccl*|msccl*|_Z*ncclDevKernel*|_Z*ncclKernel*|_Z*mscclKernel*", {}, Role::Collective},
        // PyTorch's symmetric memory
        {Kernels, "multimem_*|one_shot_all_reduce*|two_shot_all_reduce*", {}, Role::Collective},
        {Kernels, "*::multimem_*|*::one_shot_all_reduce*|*::two_shot_all_reduce*", {}, Role::Collective},
        {Kernels, "_Z*multimem_*|_Z*one_shot_all_reduce*|_Z*two_shot_all_reduce*", {}, Role::Collective},
        // vLLM and SGLang
        {Kernels, "cross_device_reduce*|*::cross_device_reduce*|_Z*cross_device_reduce*", {}, Role::Collective},
        // DeepEP
        {Kernels, "deep_ep::*|*::deep_ep::*|dpsk::ep::*|_ZN7deep_ep*|_ZN4dpsk2ep*", {}, Role::Collective},
        // Their kinds, in the spellings of NCCL, HCCL and MindSpore.
        {Collectives, "*SendRecv*|*SendReceive*", {.collective = CollectiveKind::SendReceive}},
        {Collectives, "*Send*|*send*", {.collective = CollectiveKind::Send}},
        {Collectives, "*Recv*|*recv*|*Receive*|*receive*", {.collective = CollectiveKind::Receive}},
        {Collectives, "*Broadcast*|*broadcast*", {.collective = CollectiveKind::Broadcast}},
        {Collectives,
         "*ReduceScatter*|*reduceScatter*|*reduce_scatter*",
         {.collective = CollectiveKind::ReduceScatter}},
        {Collectives, "*AllReduce*|*allReduce*|*all_reduce*|*allreduce*", {.collective = CollectiveKind::AllReduce}},
        {Collectives, "*cross_device_reduce*", {.collective = CollectiveKind::AllReduce}},
        {Collectives, "*AllGather*|*allGather*|*all_gather*|*allgather*", {.collective = CollectiveKind::AllGather}},
        {Collectives,
         "*AllToAll*|*AlltoAll*|*alltoall*|*all_to_all*|deep_ep::*|dpsk::ep::*",
         {.collective = CollectiveKind::AllToAll}},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
