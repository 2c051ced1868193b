#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {

Terms collectiveTerms()
{
    static constexpr Term kTerms[] = {
        // The kernels of communication libraries.
        {Kernels, "nccl*|rccl*", {}, Role::Collective},
        // Their kinds, in the spellings of NCCL, HCCL and MindSpore.
        {Collectives, "*SendRecv*|*SendReceive*", {.collective = CollectiveKind::SendReceive}},
        {Collectives, "*Send*|*send*", {.collective = CollectiveKind::Send}},
        {Collectives, "*Recv*|*recv*|*Receive*|*receive*", {.collective = CollectiveKind::Receive}},
        {Collectives, "*Broadcast*|*broadcast*", {.collective = CollectiveKind::Broadcast}},
        {Collectives,
         "*ReduceScatter*|*reduceScatter*|*reduce_scatter*",
         {.collective = CollectiveKind::ReduceScatter}},
        {Collectives, "*AllReduce*|*allReduce*|*all_reduce*|*allreduce*", {.collective = CollectiveKind::AllReduce}},
        {Collectives, "*AllGather*|*allGather*|*all_gather*|*allgather*", {.collective = CollectiveKind::AllGather}},
        {Collectives, "*AllToAll*|*AlltoAll*|*alltoall*|*all_to_all*", {.collective = CollectiveKind::AllToAll}},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
