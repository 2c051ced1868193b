#include "core/import/vocabulary/OperatorRemedies.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/Terms.h"
#include "core/io/Decimal.h"

namespace stepscope::remedies {
namespace {

enum class ChainPattern : std::uint8_t { Unknown, Norm, Rotary, Softmax, Activation, Optimizer };

ChainPattern patternOfChain(const std::set<std::string>& operators, Phase phase)
{
    const auto has = [&](std::string_view names) {
        return std::ranges::any_of(operators, [&](const std::string& name) {
            const std::string bare = lowered(std::string_view(name).substr(name.rfind(':') + 1));
            return vocabulary::isOneOf(bare.ends_with('_') ? bare.substr(0, bare.size() - 1) : bare, names);
        });
    };
    if (phase == Phase::Optimizer)
        return ChainPattern::Optimizer;
    if (has("rsqrt|sqrt") && has("mean|reducemean*|var*"))
        return ChainPattern::Norm;
    if (has("neg") && has("cat|concat*") && has("mul"))
        return ChainPattern::Rotary;
    if (has("exp") && has("sum|reducesum*"))
        return ChainPattern::Softmax;
    return has("silu|swish|sigmoid|tanh|gelu*|erf") && has("mul") ? ChainPattern::Activation : ChainPattern::Unknown;
}

Message fusedOperatorOnAscend(ChainPattern pattern)
{
    switch (pattern) {
    case ChainPattern::Norm:
        return msg("The costliest chain looks like a norm. Use the fused operator: npu_rms_norm or LayerNorm.");
    case ChainPattern::Rotary:
        return msg("The costliest chain looks like a rotary embedding. Use the fused operator npu_rotary_mul.");
    case ChainPattern::Softmax:
        return msg(
            "The costliest chain looks like a softmax. Use npu_fusion_attention if it is part of an attention, or a fused cross entropy if it is the loss.");
    case ChainPattern::Activation:
        return msg("The costliest chain looks like an activation. Use a fused operator such as npu_swiglu.");
    case ChainPattern::Optimizer:
        return msg("The costliest chain is the optimizer's. Use a fused one, such as NpuFusedAdamW.");
    default:
        return msg("Compile this part of the model with TorchAir, or replace the chain with a fused operator.");
    }
}

Message fusedOperatorOnGpu(ChainPattern pattern)
{
    switch (pattern) {
    case ChainPattern::Norm:
        return msg(
            "The costliest chain looks like a norm. Compile the model (torch.compile), or use a fused norm such as torch.nn.RMSNorm.");
    case ChainPattern::Rotary:
        return msg(
            "The costliest chain looks like a rotary embedding. Compile the model (torch.compile), or use a fused rotary kernel.");
    case ChainPattern::Softmax:
        return msg(
            "The costliest chain looks like a softmax. Use scaled_dot_product_attention if it is part of an attention, or a fused cross entropy if it is the loss.");
    case ChainPattern::Optimizer:
        return msg("The costliest chain is the optimizer's. Make it with fused=True.");
    default:
        return msg("Compile this part of the model (torch.compile), or replace the chain with a fused operator.");
    }
}

void addCostlyVariables(const Rank& rank, std::vector<CostlySetting>& found)
{
    constexpr std::int64_t kErrorLevel = 3;
    constexpr std::int64_t kUsualCacheLimit = 10'000;
    for (const Setting& setting : rank.settings) {
        const std::optional<std::int64_t> value = parseInteger(setting.value);
        if (!value)
            continue;
        if (setting.name == "ASCEND_LAUNCH_BLOCKING" && value == 1)
            found.push_back({msg("ASCEND_LAUNCH_BLOCKING=1 makes the host wait for each kernel."),
                             msg("Unset ASCEND_LAUNCH_BLOCKING.")});
        if (setting.name == "ASCEND_GLOBAL_LOG_LEVEL" && value < kErrorLevel)
            found.push_back({msg("ASCEND_GLOBAL_LOG_LEVEL=%1 makes the runtime log more than errors.", *value),
                             msg("Set ASCEND_GLOBAL_LOG_LEVEL=3.")});
        if (setting.name == "ACLNN_CACHE_LIMIT" && value < kUsualCacheLimit)
            found.push_back({msg("ACLNN_CACHE_LIMIT=%1 keeps few operators cached.", *value),
                             msg("Unset ACLNN_CACHE_LIMIT, whose default is 10000.")});
    }
}

/// A few operators go through that call in any mode, and with just-in-time compiling most do.
void addCompilingMode(const Rank& rank, std::vector<CostlySetting>& found)
{
    constexpr std::int64_t kFewestCalls = 20;
    std::vector<std::int64_t> counts(rank.labels.size());
    for (const Track& track : rank.tracks) {
        for (std::size_t index = 0; track.has(Role::RuntimeCall) && index < track.slices.size(); ++index)
            ++counts[indexOf(track.slices[index].label)];
    }
    std::int64_t compiled = 0;
    std::int64_t prebuilt = 0;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const std::string_view name = rank.text(rank.labels[index].name);
        compiled += vocabulary::isOneOf(name, "*aclopCompileAndExecute*") ? counts[index] : 0;
        prebuilt += vocabulary::isOneOf(name, "*aclnn*") && !contains(name, "GetWorkspaceSize") ? counts[index] : 0;
    }
    if (compiled >= kFewestCalls && compiled > prebuilt)
        found.push_back(
            {msg("%1 operators were launched through aclopCompileAndExecute, which shows that jit_compile is on.",
                 compiled),
             msg("Call torch_npu.npu.set_compile_mode(jit_compile=False).")});
}

} // namespace

Message forRecordingShapes(const Setup& setup)
{
    if (setup.runtime == Setup::Runtime::Cann)
        return msg(
            "The profile has no shapes. Record it with profiler_level=Level1 and record_shapes=True, or with msprof --task-time=l1.");
    return msg("The profile has no shapes. In PyTorch, record it with record_shapes=True, which emit_nvtx takes too.");
}

Message forRecordingModules(const Setup& setup)
{
    if (setup.runtime == Setup::Runtime::Cann)
        return msg("The profile names no modules. Record the host too, with with_modules=True and with_stack=True.");
    return msg(
        "The profile names no modules, so only marked regions are shown. In PyTorch, record it with with_stack=True.");
}

Message forFullPrecision(const Setup& setup, bool hasTf32)
{
    if (setup.framework == Setup::Framework::MindSpore)
        return msg("Use mixed precision (mindspore.amp), where the model's accuracy allows it.");
    if (setup.runtime == Setup::Runtime::Cann)
        return msg(
            "Run the model under autocast in bfloat16, or allow HF32 (torch.npu.matmul.allow_hf32 and torch.npu.conv.allow_hf32), where its accuracy allows it.");
    if (setup.framework != Setup::Framework::PyTorch)
        return msg("Use a 16-bit type for these, where the model's accuracy allows it.");
    if (hasTf32)
        return msg(
            "Run the model under torch.autocast, or allow TF32 with torch.set_float32_matmul_precision(\"high\"), where its accuracy allows it.");
    return msg("Run the model under torch.autocast, where its accuracy allows it.");
}

std::int64_t alignmentOf(const Setup& setup, int elementBytes)
{
    const int bytes = setup.runtime == Setup::Runtime::Cann ? 512 : 16;
    return bytes / std::max(1, elementBytes);
}

Message forChain(const Setup& setup, const std::set<std::string>& operators, Phase phase)
{
    const ChainPattern pattern = patternOfChain(operators, phase);
    if (setup.framework == Setup::Framework::MindSpore)
        return msg("Turn on graph kernel fusion (jit_level O1), or replace the chain with a fused operator.");
    if (setup.runtime == Setup::Runtime::Cann)
        return fusedOperatorOnAscend(pattern);
    if (setup.runsCompiled && pattern != ChainPattern::Optimizer)
        return msg(
            "A part of the model is compiled, and this chain lies outside it. Look for a graph break around it, or use a fused operator.");
    return fusedOperatorOnGpu(pattern);
}

Message forRecomputing(const Setup& setup)
{
    if (setup.framework == Setup::Framework::MindSpore)
        return msg("Call recompute() on fewer cells, as far as memory allows.");
    return msg("Checkpoint fewer layers, or only their cheap operators, as far as memory allows.");
}

std::vector<CostlySetting> costlySettings(const Rank& rank)
{
    std::vector<CostlySetting> found;
    addCostlyVariables(rank, found);
    if (rank.setup.runtime == Setup::Runtime::Cann && rank.setup.framework == Setup::Framework::PyTorch)
        addCompilingMode(rank, found);
    return found;
}

} // namespace stepscope::remedies
