#include "core/import/vocabulary/WorkTables.h"

namespace stepscope::vocabulary {

WorkTerms kernelTypeTerms()
{
    static constexpr WorkTerm kTerms[] = {
        {"GroupedMatmul*", WorkClass::Matmul, {Formula::KernelGroupedProduct}},
        {"MatMul|MatMulV*|MatMulExt|BatchMatMul|BatchMatMulV*|BatchMatMulExt|QuantBatchMatmul*|Gemm|GemmV*",
         WorkClass::Matmul,
         {Formula::KernelProduct}},
        {"Conv2D|Conv2DV2|DepthwiseConv2D|Conv3D|Conv3DV2", WorkClass::Convolution, {Formula::KernelConvolution}},
        {"Conv*DBackpropInput*|DepthwiseConv2DBackpropInput*", WorkClass::Convolution, {Formula::KernelInputGradient}},
        {"Conv*DBackpropFilter*|DepthwiseConv2DBackpropFilter*",
         WorkClass::Convolution,
         {Formula::KernelFilterGradient}},
        {"FlashAttentionScore", WorkClass::Attention, {Formula::KernelAttention}},
        {"FlashAttentionScoreGrad", WorkClass::Attention, {.formula = Formula::KernelAttention, .isBackward = true}},
        {"*RmsNorm|*RmsNormGrad|*LayerNorm|LayerNormV*|LayerNormGrad*|LayerNorm*Backprop*|BatchNorm|"
         "BatchNormV*|BatchNormGrad*|BNTraining*|BNInfer*|GroupNorm|GroupNormV*|GroupNormGrad|Softmax|"
         "SoftmaxV2|SoftmaxGrad*|LogSoftmax*|SoftmaxCrossEntropyWithLogits|ScaledMaskedSoftmax*",
         WorkClass::Normalization,
         {Formula::KernelMap}},
        {"ZerosLike|OnesLike|Fill|FillD|FillV2|Range", WorkClass::Elementwise, {Formula::KernelFill}},
        {"Add|AddN|Adds|AddV2|Axpy*|Sub|Mul|Muls|Div|RealDiv|DivNoNan|FloorDiv|FloorMod|Neg|Abs|Exp|Log|Sqrt|"
         "Rsqrt|Square|Pow|Pows|Power|Reciprocal|Sin|Cos|Erf|Tanh*|Sigmoid*|Relu*|ReLU*|LeakyRelu*|Gelu*|GeLU*|"
         "FastGelu*|Swish*|Silu*|SiLU*|SwiGlu*|GeGlu*|RotaryMul*|RotaryPositionEmbedding*|Maximum|Minimum|"
         "ClipByValue*|Select|SelectV2|MaskedFill|Equal|NotEqual|Greater*|Less*|Logical*|BiasAdd|Addcmul|"
         "Addcdiv|Lerp|DropOutDoMask*|DropoutDoMask*|Tril|Triu|AssignAdd",
         WorkClass::Elementwise,
         {Formula::KernelMap}},
        {"MemSet|*AtomicAddrClean|*GenBitMask|DropOutGenMask*|DropoutGenMask*", WorkClass::Elementwise},
        {"ReduceSum*|ReduceMean*|ReduceMax*|ReduceMin*|ReduceProd*|ReduceAll*|ReduceAny*|ArgMax*|ArgMin*|"
         "LpNorm*|BiasAddGrad|Cumsum*|MaxPool*|AvgPool*|AdaptiveAvgPool*",
         WorkClass::Reduction,
         {Formula::KernelMap}},
        {"TopK*|Sort|NonZero|Unique*|NLLLoss*", WorkClass::Reduction},
        {"Gather|GatherV*|GatherD|GatherElements*|GatherNd|Index", WorkClass::Indexing, {Formula::KernelPart}},
        {"IndexPut*|Scatter*|InplaceIndexAdd*|Embedding*|UnsortedSegment*|OneHot*|MaskedSelect*", WorkClass::Indexing},
        {"Slice|SliceD|StridedSlice|StridedSliceD|AsStrided", WorkClass::Layout, {Formula::KernelPart}},
        {"Cast|TransData*|Transpose|TransposeD|TensorMove|Concat*|Pack|Unpack|Split|SplitD|SplitV*|Tile|TileD|"
         "BroadcastTo*|Pad|PadD|PadV*|StridedSliceGrad",
         WorkClass::Layout,
         {Formula::KernelMap}},
        {"ViewCopy|Assign", WorkClass::Layout},
        {"ApplyAdam*", WorkClass::Optimizer, {.formula = Formula::KernelUpdate, .writes = 3}},
        {"Adam|AdamW*|AdamApplyOne*|ApplyMomentum|FusedMulApplyMomentum*|SGD|Lamb*|Foreach*",
         WorkClass::Optimizer,
         {Formula::KernelMap}},
        {"dot_general", WorkClass::Matmul},
        {"conv_general_dilated", WorkClass::Convolution},
    };
    return kTerms;
}

WorkTerms kernelNameTerms()
{
    static constexpr WorkTerm kTerms[] = {
        // A compiler's kernels are named after all that they fuse.
        {"triton_poi_*", WorkClass::Elementwise},
        {"triton_red_*|triton_per_*", WorkClass::Reduction},
        {"triton_tem_*attention*", WorkClass::Attention},
        {"triton_tem_*", WorkClass::Matmul},
        {"*nchwtonhwc*|*nhwctonchw*|*tensortransform*|*converttensor*|*addpadding*|*transpose*|"
         "*catarraybatchedcopy*|*permute*",
         WorkClass::Layout},
        {"*reshape_and_cache*|*store_kvcache*", WorkClass::Indexing},
        {"*flash_fwd*|*flash_bwd*|*flashattn*|*flashattention*|*fmha*|*attention*|*attn_*|*sdpa*|*mla_decode*|"
         "*batchprefill*|*batchdecode*",
         WorkClass::Attention},
        {"*fprop*|*dgrad*|*wgrad*|*convolve*|*convolution*|*conv1d*|*conv2d*|*conv3d*|*_conv_*|*winograd*|"
         "*scudnn*|*s1688cudnn*|*s16816cudnn*|*h884cudnn*|igemm_*|*miopensp3asm*",
         WorkClass::Convolution},
        {"*gemm*|*gemv*|*matmul*|nvjet_*|cijk_*|bmm_*|*splitkreduce*|*wvsplitk*|*fused_moe_kernel*|*marlin*",
         WorkClass::Matmul},
        {"*rmsnorm*|*rms_norm*|*layernorm*|*layer_norm*|*batchnorm*|*batch_norm*|*groupnorm*|*group_norm*|"
         "*bn_fw_*|*bn_bw_*|*softmax*",
         WorkClass::Normalization},
        {"*multi_tensor_apply*|*adam*", WorkClass::Optimizer},
        {"*rotary*|*_rope*|*act_and_mul*|*silu*|*gelu*|*swiglu*|*dropout*|*quant_kernel*", WorkClass::Elementwise},
        {"*embedding*|*index*|*gather*|*scatter*", WorkClass::Indexing},
        {"*reduce_kernel*|*reduce_fusion*|*_pool_*|*pooling*|*sort*|*topk*|*devicescan*|*devicereduce*",
         WorkClass::Reduction},
    };
    return kTerms;
}

WorkTerms kernelTemplateTerms()
{
    static constexpr WorkTerm kTerms[] = {
        {"*fprop*|*dgrad*|*wgrad*|*convolution*", WorkClass::Convolution},
        {"*flashattn*|*fmha*", WorkClass::Attention},
        {"*cutlass*gemm*|*gemv*", WorkClass::Matmul},
        {"*direct_copy_kernel*|*_copy_kernel_cuda*", WorkClass::Layout},
        {"*elementwise_kernel*|loop_*fusion*|wrapped_*", WorkClass::Elementwise},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
