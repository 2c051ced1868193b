#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {
namespace {

constexpr Traits onHost(CollectiveKind kind)
{
    return {.collective = kind, .isHostCollective = true};
}

} // namespace

Terms pyTorchTerms()
{
    static constexpr Term kTerms[] = {
        {Operators | Regions | Others, "*ProfilerStep#*", {.marker = Marker::Step}, Role::Annotation},
        {Operators | Regions,
         "enumerate(DataLoader)#*|enumerate(DataPipe)#*",
         {.activity = HostActivity::DataLoading, .marker = Marker::Loader}},
        {Frames, "*torch/utils/data/dataloader.py(*): __next__", {.activity = HostActivity::DataLoading}},
        {Operators | Regions, "Optimizer.step#*", {.marker = Marker::Optimizer}},
        // What a collective does, where its kernel's name does not say.
        {Regions, "nccl:*barrier", {.collective = CollectiveKind::Barrier}},
        {Regions, "nccl:all_reduce*|nccl:allreduce*", {.collective = CollectiveKind::AllReduce}},
        {Regions, "nccl:*all_gather*", {.collective = CollectiveKind::AllGather}},
        {Regions, "nccl:*reduce_scatter*", {.collective = CollectiveKind::ReduceScatter}},
        {Regions, "nccl:broadcast", {.collective = CollectiveKind::Broadcast}},
        {Regions, "nccl:all_to_all*", {.collective = CollectiveKind::AllToAll}},
        {Regions, "nccl:send*", {.collective = CollectiveKind::Send}},
        {Regions, "nccl:recv*", {.collective = CollectiveKind::Receive}},
        {Regions, "nccl:reduce", {.collective = CollectiveKind::Reduce}},
        // Gloo's collectives run on a thread of the host.
        {Regions, "gloo:*", {}, Role::HostOperator},
        {Operators, "gloo:*all_reduce*", onHost(CollectiveKind::AllReduce)},
        {Operators, "gloo:*all_gather*", onHost(CollectiveKind::AllGather)},
        {Operators, "gloo:*reduce_scatter*", onHost(CollectiveKind::ReduceScatter)},
        {Operators, "gloo:all_to_all*", onHost(CollectiveKind::AllToAll)},
        {Operators, "gloo:broadcast", onHost(CollectiveKind::Broadcast)},
        {Operators, "gloo:reduce", onHost(CollectiveKind::Reduce)},
        {Operators, "gloo:send*", onHost(CollectiveKind::Send)},
        {Operators, "gloo:recv*", onHost(CollectiveKind::Receive)},
        {Operators, "gloo:barrier", onHost(CollectiveKind::Barrier)},
        {Operators, "gloo:*", onHost(CollectiveKind::Other)},
        // With stacks on, compiled code runs in the frame `compile_wrapper`, which compiles nothing.
        {Operators | Regions, "* (dynamo_timed)", {.activity = HostActivity::Compilation}},
        {Frames,
         "*torch/_dynamo/convert_frame.py(*): _compile|*triton/compiler/compiler.py(*): compile",
         {.activity = HostActivity::Compilation}},
        {Frames | Regions, "Python GC|<built-in function collect>", {.activity = HostActivity::GarbageCollection}},
        {Others, "GC", {.activity = HostActivity::GarbageCollection}}, // torch_npu
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
