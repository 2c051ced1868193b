#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {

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
        {Regions, "nccl:all_reduce*|nccl:allreduce*", {.collective = CollectiveKind::AllReduce}},
        {Regions, "nccl:*all_gather*", {.collective = CollectiveKind::AllGather}},
        {Regions, "nccl:*reduce_scatter*", {.collective = CollectiveKind::ReduceScatter}},
        {Regions, "nccl:broadcast", {.collective = CollectiveKind::Broadcast}},
        {Regions, "nccl:all_to_all*", {.collective = CollectiveKind::AllToAll}},
        {Regions, "nccl:send*", {.collective = CollectiveKind::Send}},
        {Regions, "nccl:recv*", {.collective = CollectiveKind::Receive}},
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
