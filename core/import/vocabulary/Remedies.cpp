#include "core/import/vocabulary/Remedies.h"

namespace stepscope::remedies {
namespace {

using Framework = Setup::Framework;
using Runtime = Setup::Runtime;

Message forGradients(const Setup& setup)
{
    if (setup.framework == Framework::MindSpore)
        return msg(
            "Split the gradients into more groups (comm_fusion, all_reduce_fusion_config), so that reducing starts during the backward pass; or reduce them less often or in a smaller type.");
    if (setup.framework == Framework::PyTorch)
        return msg(
            "If these reduce gradients, overlap them with the backward pass (smaller buckets with bucket_cap_mb, or the trainer's own option), or reduce less often (no_sync) or in a smaller type.");
    return msg(
        "If these reduce gradients, start them during the backward pass, or reduce less often or in a smaller type.");
}

} // namespace

Message forDispatch(const Setup& setup, bool replaysGraphs)
{
    if (replaysGraphs)
        return msg(
            "Graphs are replayed already, and this is the host's work around them. Shorten it, bring more of it into the graph, or prepare the next step while this one runs.");
    if (setup.framework == Framework::MindSpore)
        return msg(
            "Run the step as a graph (graph mode or mindspore.jit), or use larger batches, so that each launch carries more work.");
    if (setup.framework != Framework::PyTorch)
        return msg("Capture the step as a graph, or use larger batches, so that each launch carries more work.");
    if (setup.runtime == Runtime::Cann)
        return msg(
            "Capture the step as a graph (TorchAir or torch.npu.NPUGraph), set TASK_QUEUE_ENABLE=2, or use larger batches, so that each launch carries more work.");
    if (setup.runsCompiled)
        return msg(
            "The model is compiled, but its kernels are still launched one by one. Replay them as a graph (mode=\"reduce-overhead\", or the engine's graph mode), or use larger batches.");
    if (setup.runtime == Runtime::Cuda)
        return msg(
            "Compile the step (torch.compile) or capture it as a CUDA graph, or use larger batches, so that each launch carries more work.");
    return msg(
        "Compile the step (torch.compile) or capture it as a graph, or use larger batches, so that each launch carries more work.");
}

Message forSmallKernels(const Setup& setup)
{
    if (setup.framework == Framework::PyTorch && setup.runtime != Runtime::Cann && !setup.runsCompiled)
        return msg(
            "Fuse them with torch.compile or fused operators (in an optimizer, fused=True or foreach=True), or replay them as a graph.");
    return msg("Use fused operators for them, or replay them as a graph.");
}

Message forInput(const Setup& setup)
{
    if (setup.framework == Framework::PyTorch)
        return msg(
            "Give the data loader more workers (num_workers), prefetch batches, and move heavy preprocessing out of the step.");
    return msg(
        "Give the input pipeline more workers, prefetch more batches, and move heavy preprocessing out of the step.");
}

Message forCollections()
{
    return msg(
        "Turn the automatic collector off (gc.disable or gc.freeze), and collect every few hundred steps, on all ranks at once.");
}

Message forCopies(CopyKind kind)
{
    switch (kind) {
    case CopyKind::FromPageable:
        return msg(
            "The source is pageable memory. Pin it, and copy ahead of use, without blocking and on a stream of its own.");
    case CopyKind::ToDevice:
        return msg("Copy the data ahead of its use, on a stream of its own, or keep it on the device.");
    case CopyKind::ToHost:
        return msg("Keep the results on the device, or copy them into pinned memory on a stream of its own.");
    case CopyKind::WithinDevice:
        return msg(
            "These stay on the device. Avoid them by working in place, keeping tensors contiguous, and reusing buffers.");
    default:
        return msg(
            "Avoid the copies that are not needed, and run the others on a stream of their own, ahead of their use.");
    }
}

Message forCompiling(const Setup& setup, bool shapesChange)
{
    if (shapesChange)
        return msg(
            "Pad or bucket the inputs to a few shapes, or use precompiled operators or dynamic-shape compilation.");
    if (setup.runtime == Runtime::Cann && setup.framework == Framework::PyTorch)
        return msg("Use precompiled operators: torch.npu.set_compile_mode(jit_compile=False).");
    if (setup.runsCompiled)
        return msg("Find the guard that fails with TORCH_LOGS=recompiles, and warm up every case before measuring.");
    return msg("Warm up every case before measuring, and keep the compiler's cache between runs.");
}

Message forAllocating(const Setup& setup)
{
    if (setup.framework != Framework::PyTorch)
        return msg("Reuse buffers, or allocate from a pool that keeps its memory between steps.");
    const char* variable = "PYTORCH_CUDA_ALLOC_CONF";
    if (setup.runtime == Runtime::Cann)
        variable = "PYTORCH_NPU_ALLOC_CONF";
    else if (setup.runtime == Runtime::Hip)
        variable = "PYTORCH_HIP_ALLOC_CONF";
    return msg(
        "Check that the caching allocator is on and that nothing empties it between steps. If memory is tight, leave it some headroom, and set expandable_segments:True in %1.",
        variable);
}

Message forCollectives(const Setup& setup, CollectiveKind kind, bool followsBackward)
{
    switch (kind) {
    case CollectiveKind::AllToAll:
        return msg(
            "Split the batch, so that one part's exchange runs beside another's compute; balance what the ranks send, and send it in a smaller type.");
    case CollectiveKind::Send:
    case CollectiveKind::Receive:
    case CollectiveKind::SendReceive:
        return msg(
            "Between the stages of a pipeline this is mostly waiting: use more micro-batches, and balance the stages. Otherwise, start the transfers earlier, beside compute.");
    case CollectiveKind::Broadcast:
        return msg(
            "Broadcast less often. Ranks that arrive early also wait here for the others, so check that they start their steps together.");
    case CollectiveKind::AllGather:
        return msg("Gather ahead of use, beside the compute before it, or shard over fewer ranks with faster links.");
    case CollectiveKind::AllReduce:
    case CollectiveKind::ReduceScatter:
        if (followsBackward)
            return forGradients(setup);
        return msg(
            "Keep the group on the fastest links or make it smaller, and overlap or fuse the collective with the matrix product before it.");
    default:
        return msg("Overlap these collectives with compute, or communicate less often or in a smaller type.");
    }
}

} // namespace stepscope::remedies
