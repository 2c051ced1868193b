#include "core/import/vocabulary/WorkTables.h"

namespace stepscope::vocabulary {

WorkTerms atenOperatorTerms()
{
    static constexpr WorkTerm kTerms[] = {
        {"mm|bmm|_scaled_mm|_scaled_mm_v2|_int_mm", WorkClass::Matmul, {Formula::Product}},
        {"addmm|baddbmm|_addmm_activation", WorkClass::Matmul, {.formula = Formula::Product, .first = 1}},
        {"_grouped_mm|_scaled_grouped_mm", WorkClass::Matmul, {Formula::GroupedProduct}},
        {"mv|addmv|dot|vdot|addbmm|_weight_int*pack_mm", WorkClass::Matmul},
        {"convolution|_convolution", WorkClass::Convolution, {.formula = Formula::Convolution, .first = 3}},
        {"convolution_backward", WorkClass::Convolution, {Formula::ConvolutionGradient}},
        {"cudnn_convolution*|miopen_convolution*|miopen_depthwise_convolution*|_conv_depthwise2d*|"
         "convolution_*overrideable",
         WorkClass::Convolution},
        {"_scaled_dot_product_flash_attention", WorkClass::Attention, {.formula = Formula::Attention, .causal = 4}},
        {"_scaled_dot_product_efficient_attention|_scaled_dot_product_cudnn_attention",
         WorkClass::Attention,
         {.formula = Formula::Attention, .causal = 6}},
        {"_scaled_dot_product_flash_attention_backward",
         WorkClass::Attention,
         {.formula = Formula::Attention, .first = 1, .causal = 11, .isBackward = true}},
        {"_scaled_dot_product_efficient_attention_backward",
         WorkClass::Attention,
         {.formula = Formula::Attention, .first = 1, .causal = 11, .isBackward = true}},
        {"_scaled_dot_product_cudnn_attention_backward",
         WorkClass::Attention,
         {.formula = Formula::Attention, .first = 1, .causal = 14, .isBackward = true}},
        {"_flash_attention_forward", WorkClass::Attention, {.formula = Formula::AttentionByTokens, .causal = 8}},
        {"_flash_attention_backward",
         WorkClass::Attention,
         {.formula = Formula::AttentionByTokens, .first = 1, .causal = 11, .isBackward = true}},
        {"_efficient_attention_*|_cudnn_attention_*", WorkClass::Attention},
        {"native_batch_norm|cudnn_batch_norm|miopen_batch_norm|_native_batch_norm_legit*|native_layer_norm|"
         "native_group_norm|_fused_rms_norm|_softmax|_log_softmax",
         WorkClass::Normalization,
         {Formula::Map}},
        {"native_batch_norm_backward|cudnn_batch_norm_backward|miopen_batch_norm_backward|"
         "native_layer_norm_backward|native_group_norm_backward|_fused_rms_norm_backward|"
         "_softmax_backward_data|_log_softmax_backward_data",
         WorkClass::Normalization,
         {.formula = Formula::Map, .reads = 2}},
        {"batch_norm_*", WorkClass::Normalization},
        {"neg|abs|exp|exp2|expm1|log|log1p|log2|sqrt|rsqrt|reciprocal|sin|cos|tanh|sigmoid|erf|relu|gelu|silu|"
         "mish|elu|leaky_relu|hardtanh|hardswish|hardsigmoid|softplus|threshold|clamp|clamp_min|clamp_max|"
         "floor|ceil|round|sign|sgn|bitwise_not|nan_to_num|native_dropout|tril|triu",
         WorkClass::Elementwise,
         {Formula::Map}},
        {"add|sub|rsub|mul|div|pow|remainder|fmod|floor_divide|maximum|minimum|bitwise_and|bitwise_or|"
         "bitwise_xor|masked_fill|lerp|native_dropout_backward|threshold_backward|gelu_backward|silu_backward|"
         "sigmoid_backward|tanh_backward|hardtanh_backward|hardswish_backward|leaky_relu_backward",
         WorkClass::Elementwise,
         {.formula = Formula::Map, .reads = 2}},
        {"addcmul|addcdiv|where", WorkClass::Elementwise, {.formula = Formula::Map, .reads = 3}},
        {"eq|ne|lt|le|gt|ge|logical_and|logical_or|logical_not|isnan|isinf",
         WorkClass::Elementwise,
         {.formula = Formula::Predicate, .reads = 2}},
        {"fill|zero|uniform|normal|bernoulli|exponential|random",
         WorkClass::Elementwise,
         {.formula = Formula::Map, .reads = 0}},
        {"arange|mse_loss*|binary_cross_entropy*|_amp_*", WorkClass::Elementwise},
        {"sum|mean|amax|amin|argmax|argmin|prod|any|all|norm|linalg_vector_norm|var|std|var_mean|"
         "max_pool*d_with_indices|avg_pool2d|avg_pool3d|_adaptive_avg_pool2d",
         WorkClass::Reduction,
         {.formula = Formula::Map, .writes = 0}},
        {"cumsum|cumprod", WorkClass::Reduction, {Formula::Map}},
        {"max|min|sort|topk|nonzero|*unique*|*pool*d*_backward|_foreach_norm|nll_loss*", WorkClass::Reduction},
        {"index_select", WorkClass::Indexing, {Formula::Gather}},
        {"index|index_put|_index_put_impl|index_add|index_copy|index_fill|gather|scatter*|masked_select|"
         "masked_scatter|embedding*|_embedding_bag*|take|upsample_*|repeat_interleave",
         WorkClass::Indexing},
        {"copy", WorkClass::Layout, {Formula::Copy}},
        {"flip|roll", WorkClass::Layout, {Formula::Map}},
        {"cat|_cat|_chunk_cat|split_with_sizes_copy|_foreach_copy|*_pad*d*", WorkClass::Layout},
        {"_foreach_*|_fused_adam*|_fused_sgd|_fused_adagrad", WorkClass::Optimizer},
    };
    return kTerms;
}

WorkTerms libraryOperatorTerms()
{
    static constexpr WorkTerm kTerms[] = {
        {"flash_attn::_flash_attn_forward", WorkClass::Attention, {.formula = Formula::AttentionByTokens, .causal = 5}},
        {"flash_attn::_flash_attn_backward",
         WorkClass::Attention,
         {.formula = Formula::AttentionByTokens, .first = 1, .causal = 11, .isBackward = true}},
        {"flash_attn*::*|_vllm_fa*::*fwd*|aiter::*mha*|aiter::paged_attention*|vllm::unified_attention*|"
         "vllm::unified_mla_attention*|npu::npu_fusion_attention*|npu::npu_*flash_attention|"
         "npu::npu_fused_infer_attention_score",
         WorkClass::Attention},
        {"npu::npu_grouped_matmul*|npu::npu_quant_matmul|_C::cutlass_scaled_mm|aiter::gemm_*|tex_ts::te_gemm*",
         WorkClass::Matmul},
        {"_C::rms_norm", WorkClass::Normalization, {.formula = Formula::Map, .first = 1}},
        {"_C::fused_add_rms_norm", WorkClass::Normalization, {.formula = Formula::Map, .reads = 2, .writes = 2}},
        {"npu::npu_*rms_norm*|npu::npu_add_layer_norm*|npu::npu_scaled_masked_softmax*", WorkClass::Normalization},
        {"npu::npu_swiglu*|npu::npu_rotary_mul*|npu::*npu_dropout*|_C::rotary_embedding|_C::*_and_mul",
         WorkClass::Elementwise},
        {"npu::*dtype_cast*|npu::*format_cast*|npu::npu_transpose|npu::npu_confusion_transpose*", WorkClass::Layout},
        {"npu::npu_apply_adam*", WorkClass::Optimizer},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
