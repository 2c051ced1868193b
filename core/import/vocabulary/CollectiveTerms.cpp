#include "core/import/vocabulary/CollectiveTerms.h"

#include "core/base/Text.h"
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
        {Collectives, "*Barrier*|*barrier*", {.collective = CollectiveKind::Barrier}},
        {Collectives,
         "reduce|Reduce|hcom_reduce|hcom_reduce_|*Kernel_Reduce_*",
         {.collective = CollectiveKind::Reduce}},
    };
    return kTerms;
}

CollectiveKind collectiveKindOf(std::string_view name)
{
    if (name.empty())
        return CollectiveKind::Other;
    const auto isNamed = [name](const Term& term) { return term.among == Collectives && isOneOf(name, term.names); };
    const Terms terms = collectiveTerms();
    const auto term = std::ranges::find_if(terms, isNamed);
    return term == terms.end() ? CollectiveKind::Other : term->traits.collective;
}

GroupRecord describedGroup(std::string_view id, std::string_view description)
{
    struct Known {
        std::string_view descriptions;
        std::string_view name;
        Parallelism parallelism = Parallelism::Unknown;
    };
    // In the spellings of Megatron, MindSpeed and PyTorch's DeviceMesh.
    static constexpr Known kKnown[] = {
        {"undefined|none", ""},
        {"world|default_pg|default_group|mesh_default", "world"},
        {"tp|tensor_model_parallel_group", "tp", Parallelism::Tensor},
        {"pp|pipeline_model_parallel_group", "pp", Parallelism::Pipeline},
        {"dp|data_parallel_group|data_parallel_group_gloo", "dp", Parallelism::Data},
        {"dp_cp|data_parallel_group_with_cp|data_parallel_group_with_cp_gloo", "dp_cp", Parallelism::Data},
        {"dp_shard|fsdp", "dp_shard", Parallelism::Data},
        {"dp_replicate", "dp_replicate", Parallelism::Data},
        {"cp|context_parallel_group", "cp", Parallelism::Context},
        {"ep|exp|expert_model_parallel_group", "ep", Parallelism::Expert},
        {"expert_data_parallel_group|dp_modulo_exp", "dp_modulo_exp", Parallelism::Data},
        {"expert_tensor_parallel_group", "expert_tp"},
        {"model_parallel_group", "mp"},
        {"embedding_group", "embd"},
    };
    constexpr std::string_view kMesh = "mesh_";
    const std::string lower = lowered(description);
    for (const Known& known : kKnown) {
        if (isOneOf(lower, known.descriptions) ||
            (lower.starts_with(kMesh) && isOneOf(lower.substr(kMesh.size()), known.descriptions)))
            return {validUtf8(id), std::string(known.name), known.parallelism};
    }
    return {validUtf8(id), validUtf8(description)};
}

bool waitsForPeer(std::string_view subTask)
{
    return isOneOf(subTask, "Notify_Wait|Notify Wait|NotifyWait|NOTIFY_WAIT");
}

} // namespace stepscope::vocabulary
