#include "core/import/vocabulary/StackFrames.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {
namespace {

struct PhaseFrame {
    std::string_view files;
    std::string_view functions;
    std::string_view phase;
};

constexpr PhaseFrame kPhaseFrames[] = {
    {"*torch/utils/checkpoint.py", "recompute_fn|unpack_hook", "recompute"},
    {"*torch/autograd/*|*torch/_tensor.py", "backward|grad|_engine_run_backward", "backward"},
    {"*", "torch::autograd::Engine::*|torch::autograd::generated::*", "backward"},
    {"*torch/optim/*|*torch_npu/optim/*|*apex/optimizers/*", "*", "optimizer"},
    {"*torch/utils/data/*", "*", "data"},
    {"*torch/nn/modules/*", "__init__|_apply|load_state_dict", "setup"},
    {"*torch/serialization.py", "load", "setup"},
};

/// `aten::mul` for `at::_ops::mul_Tensor::call(...)`, and `MmBackward0` for that node's `apply(...)`.
std::string operatorOfSymbol(std::string_view symbol)
{
    const auto partAfter = [&](std::string_view prefix) {
        const std::string_view rest = symbol.starts_with(prefix) ? symbol.substr(prefix.size()) : "";
        return rest.substr(0, rest.find("::"));
    };
    if (const std::string_view name = partAfter("at::_ops::"); !name.empty()) {
        // The name of an overload follows, and mostly starts with a capital.
        const std::size_t capital = name.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        const bool hasOverload = capital != std::string_view::npos && capital > 1 && name[capital - 1] == '_';
        return "aten::" + std::string(hasOverload ? name.substr(0, capital - 1) : name);
    }
    return contains(symbol, "::apply") ? std::string(partAfter("torch::autograd::generated::")) : "";
}

} // namespace

FrameMeaning meaningOfFrame(std::string_view file, std::string_view function)
{
    using Kind = FrameMeaning::Kind;
    FrameMeaning meaning;
    for (const PhaseFrame& row : kPhaseFrames) {
        if (meaning.phase.empty() && isOneOf(file, row.files) && isOneOf(function, row.functions))
            meaning.phase = row.phase;
    }
    if (contains(file, "torch_npu") || function.starts_with("c10_npu::"))
        meaning.deviceKind = "NPU";
    else if (isOneOf(function, "c10::cuda::*|c10::hip::*"))
        meaning.deviceKind = "GPU";

    if (isOneOf(file, "*torch/nn/modules/module.py") && isOneOf(function, "_call_impl|_wrapped_call_impl|inner")) {
        meaning.kind = Kind::CallsModule;
    } else if (isOneOf(file, "*.py|*.pyx|*.ipynb|<*")) {
        meaning.kind = Kind::Source;
    } else {
        meaning.operatorName = operatorOfSymbol(function);
        meaning.kind = meaning.operatorName.empty() ? Kind::Plumbing : Kind::Operator;
    }
    return meaning;
}

bool onlyAllocates(std::string_view operatorName)
{
    return isOneOf(operatorName, "aten::empty*|aten::new_empty*|aten::resize_*|empty_tensor");
}

} // namespace stepscope::vocabulary
