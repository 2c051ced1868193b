#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {

Terms xlaTerms()
{
    // A kernel's type is JAX's primitive, XLA's instruction or TensorFlow's operator. A fusion goes by its last.
    static constexpr Term kTerms[] = {
        {Collectives, "psum|pmax|pmin|all-reduce*", {.collective = CollectiveKind::AllReduce}},
        {Collectives, "all_gather|all-gather*", {.collective = CollectiveKind::AllGather}},
        {Collectives, "psum_scatter|reduce_scatter|reduce-scatter*", {.collective = CollectiveKind::ReduceScatter}},
        {Collectives, "all_to_all|all-to-all*", {.collective = CollectiveKind::AllToAll}},
        {Collectives, "ppermute|collective-permute*", {.collective = CollectiveKind::SendReceive}},
        {Kernels, "gemm_fusion*|cublas-*", {.workClass = WorkClass::Matmul}},
        {Kernels, "cudnn-conv*", {.workClass = WorkClass::Convolution}},
        {Kernels, "dot_product_attention*|te_fused_attn*", {.workClass = WorkClass::Attention}},
        {Kernels,
         "convert_element_type|transpose|concatenate|broadcast_in_dim|reshape|pad|*_transpose_fusion|*_concatenate_fusion",
         {.workClass = WorkClass::Layout}},
        {Kernels, "reduce_sum|reduce_max|reduce_min|argmax|*_reduce_fusion", {.workClass = WorkClass::Reduction}},
        {Kernels, "gather|scatter*|dynamic_slice|dynamic_update_slice", {.workClass = WorkClass::Indexing}},
        {Kernels,
         "add|add_any|sub|mul|div|neg|exp|log|tanh|logistic|rsqrt|sqrt|max|min|integer_pow|select_n|loop_*_fusion",
         {.workClass = WorkClass::Elementwise}},
        {Copies, "MemcpyH2D|CopyHostToDevice", {.copy = CopyKind::ToDevice}},
        {Copies, "MemcpyD2H|CopyDeviceToHost", {.copy = CopyKind::ToHost}},
        {Copies, "MemcpyD2D|MemcpyP2P|CopyDeviceToDevice", {.copy = CopyKind::WithinDevice}},
        {Frames, "compiler.py(*): backend_compile*", {.activity = HostActivity::Compilation}},
        {Others, "backend_compile*|XlaCompile*", {.activity = HostActivity::Compilation}},
        // What the runtime does around the launches of a program.
        {Others, "DeviceMemAllocator::Alloc", {.activity = HostActivity::Allocation}, Role::RuntimeCall},
        {Others,
         "Build buffer allocations|Resolve constant globals|Thunks::Prepare|Thunks::Initialize|MakeOutputBuffers",
         {},
         Role::RuntimeCall},
        {Operators, "IteratorGetNext|IteratorGetNextAsOptional", {.activity = HostActivity::DataLoading}},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
