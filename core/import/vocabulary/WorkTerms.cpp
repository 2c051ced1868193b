#include "core/import/vocabulary/WorkTerms.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/NameTable.h"
#include "core/import/vocabulary/Terms.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/import/vocabulary/WorkTables.h"
#include "core/io/Decimal.h"

namespace stepscope::vocabulary {
namespace {

constexpr std::string_view kModulePrefix = "nn.Module: ";

template <WorkTerms (*TermsOf)()>
const WorkTerm* firstMatch(std::string_view name)
{
    static const NameTable kTable = [] {
        NameTable table;
        for (std::size_t row = 0; row < TermsOf().size(); ++row)
            table.add(row, TermsOf()[row].names);
        return table;
    }();
    const std::optional<std::size_t> row = kTable.firstRowOf(name);
    return row ? &TermsOf()[*row] : nullptr;
}

const WorkTerm* termOfOperator(std::string_view name)
{
    constexpr std::string_view kAten = "aten::";
    if (!name.starts_with(kAten))
        return firstMatch<libraryOperatorTerms>(name);
    name.remove_prefix(kAten.size());
    name.remove_suffix(worksInPlace(name) ? 1 : 0);
    return firstMatch<atenOperatorTerms>(name);
}

Phase phaseOfHostSlice(std::string_view name, bool isOperator)
{
    if (isOneOf(name, "Optimizer.step#*|Optimizer.zero_grad#*"))
        return Phase::Optimizer;
    if (isOneOf(name, "*torch/utils/checkpoint.py(*): recompute_fn"))
        return Phase::Recompute;
    // The engine's own slice, and the node of the graph inside it, which older versions record alone.
    constexpr std::string_view kBackward =
        "autograd::engine::*|torch::autograd::*|*Backward|*Backward0|*Backward1|*Backward2|*Backward3";
    return isOperator && isOneOf(name, kBackward) ? Phase::Backward : Phase::Unknown;
}

/// Compiled graphs have no host operators, but their kernels' scopes tell.
Phase phaseOfScope(std::string_view scope)
{
    if (isOneOf(scope, "recompute_*|*/rematted_computation*"))
        return Phase::Recompute;
    if (isOneOf(scope, "Gradients|Gradients/*|*transpose(*"))
        return Phase::Backward;
    if (isOneOf(scope, "*/optimizer-*"))
        return Phase::Optimizer;
    return isOneOf(scope, "Default/*-*|*jvp(*") ? Phase::Forward : Phase::Unknown;
}

Naming namingOf(std::string_view name, const Label& label)
{
    if (label.traits.isSourceLine)
        return isUsersFrame(name) ? Naming::UsersFrame : Naming::Plain;
    if (name.starts_with(kModulePrefix))
        return Naming::Module;
    if (label.role == Role::HostOperator && isOneOf(name, "aten::*|npu::*|c10d::*"))
        return Naming::BuiltIn;
    constexpr std::string_view kWrappers =
        "aclnn*|acl_*|Hccl*|record_param_comms|nccl:*|gloo:*|## Call CompiledFxGraph*|Torch-Compiled Region*";
    return isOneOf(name, kWrappers) || capturedTokensOf(name) ? Naming::Wrapper : Naming::Plain;
}

Capturing capturingOf(std::string_view call)
{
    if (isOneOf(call, "*StreamBeginCapture*"))
        return Capturing::Begins;
    return isOneOf(call, "*StreamEndCapture*") ? Capturing::Ends : Capturing::None;
}

} // namespace

const WorkTerm* workTermOf(const Rank& rank, const Label& label)
{
    const std::string_view name = rank.text(label.name);
    if (label.role == Role::HostOperator)
        return termOfOperator(name);
    if (label.role != Role::Kernel)
        return nullptr;
    if (const WorkTerm* term = firstMatch<kernelTypeTerms>(rank.text(label.type)))
        return term;
    // A name with scopes says nothing of the kernel itself, and a signature's parameters little.
    constexpr std::size_t kTellingBytes = 240;
    const std::string_view own = label.scope == StringId::Empty ? name : rank.text(label.type);
    if (const WorkTerm* term = firstMatch<kernelNameTerms>(lowered(bareKernelName(own).substr(0, kTellingBytes))))
        return term;
    return firstMatch<kernelTemplateTerms>(lowered(own.substr(0, kTellingBytes)));
}

WorkClass classOfKernelType(std::string_view type)
{
    if (isCollectiveKernel(type) || type.starts_with("hcom_"))
        return WorkClass::Communication;
    const WorkTerm* term = firstMatch<kernelTypeTerms>(type);
    return term != nullptr ? term->workClass : WorkClass::Other;
}

bool worksInPlace(std::string_view operatorName)
{
    return operatorName.ends_with('_') && !operatorName.ends_with("__");
}

void describeWork(Label& label, const Rank& rank)
{
    const std::string_view name = rank.text(label.name);
    Traits& traits = label.traits;
    if (const WorkTerm* term = workTermOf(rank, label))
        traits.workClass = term->workClass;
    if (label.role == Role::HostOperator || label.role == Role::Annotation) {
        traits.naming = namingOf(name, label);
        if (traits.activity == HostActivity::DataLoading)
            traits.phase = Phase::Data;
        else if (traits.naming != Naming::Wrapper)
            traits.phase = phaseOfHostSlice(name, label.role == Role::HostOperator);
    } else if (label.role == Role::RuntimeCall) {
        traits.capturing = capturingOf(name);
    } else if (isDeviceWork(label.role)) {
        traits.phase = traits.servesDataQueue ? Phase::Data : phaseOfScope(rank.text(label.scope));
        if (label.role != Role::Kernel)
            traits.workClass = label.role == Role::Copy ? WorkClass::Copy : WorkClass::Communication;
    }
}

std::optional<std::int64_t> capturedTokensOf(std::string_view region)
{
    return isOneOf(region, "capture_*_*") ? parseInteger(split(region, '_')[1]) : std::nullopt;
}

std::string_view moduleNameOf(std::string_view annotation)
{
    return annotation.substr(annotation.starts_with(kModulePrefix) ? kModulePrefix.size() : 0);
}

std::string_view innermostCellOf(std::string_view scope)
{
    const std::vector<std::string_view> levels = split(scope, '/');
    const auto isCell = [](std::string_view level) { return !level.empty() && !isOneOf(level, "grad*|Grad_*"); };
    const auto cell = std::find_if(levels.rbegin(), levels.rend(), isCell);
    return cell == levels.rend() ? scope : *cell;
}

std::string_view moduleClassOf(std::string_view moduleName)
{
    const std::size_t last = moduleName.find_last_not_of("0123456789");
    if (last != std::string_view::npos && last > 0 && last + 1 < moduleName.size() && moduleName[last] == '_')
        return moduleName.substr(0, last);
    // MindSpore names a cell's scope after its member and its class.
    return contains(moduleName, " ") ? moduleName : moduleName.substr(moduleName.rfind('-') + 1);
}

} // namespace stepscope::vocabulary
