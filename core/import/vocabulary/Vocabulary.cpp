#include "core/import/vocabulary/Vocabulary.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/Engines.h"
#include "core/import/vocabulary/NameTable.h"
#include "core/import/vocabulary/StackFrames.h"
#include "core/import/vocabulary/Terms.h"
#include "core/import/vocabulary/WorkTerms.h"
#include "core/io/Decimal.h"
#include "core/model/StepMarkers.h"

#include <bit>

namespace stepscope {
namespace {

using namespace vocabulary;

bool isSourceLine(std::string_view name)
{
    return contains(name, "): ") || name.starts_with('<');
}

/// The category of a Term in which a slice is looked for; 0 for none.
unsigned amongOf(Role role, std::string_view name)
{
    switch (role) {
    case Role::HostOperator:
        return Operators;
    case Role::Annotation:
        return isSourceLine(name) ? Frames : Regions;
    case Role::RuntimeCall:
        return Calls;
    case Role::Kernel:
        return Kernels;
    case Role::Copy:
        return Copies;
    case Role::Collective:
        return Collectives;
    case Role::Wait:
        return Waits;
    case Role::Other:
        return Others;
    default:
        return 0;
    }
}

/// A name as the rows of a category spell it.
std::string_view plainName(std::string_view name, unsigned among)
{
    if (among == Calls)
        return name.substr(name.find('@') + 1);
    if (among == Kernels || among == Collectives)
        return bareKernelName(name.substr(name.rfind('/') + 1));
    return name;
}

/// The rows of all tables, and for each category those that look in it.
struct TermIndex {
    TermIndex()
    {
        for (const Terms table : {pyTorchTerms(), mindSporeTerms(), cudaTerms(), hipTerms(), xpuTerms(), cannTerms(),
                                  collectiveTerms(), engineTerms(), xlaTerms()})
            terms.insert(terms.end(), table.begin(), table.end());
        for (std::size_t bit = 0; bit < byCategory.size(); ++bit) {
            for (std::size_t row = 0; row < terms.size(); ++row) {
                if ((terms[row].among >> bit & 1U) != 0)
                    byCategory[bit].add(row, terms[row].names);
            }
        }
    }

    std::vector<Term> terms;
    std::array<NameTable, std::bit_width(unsigned{Others})> byCategory;
};

/// `among` is one category, or 0.
const Term* findTerm(unsigned among, std::string_view name, std::string_view type)
{
    static const TermIndex kIndex;
    if (among == 0)
        return nullptr;
    const NameTable& table = kIndex.byCategory[static_cast<std::size_t>(std::countr_zero(among))];
    std::size_t row = table.firstRowOf(plainName(type, among)).value_or(SIZE_MAX);
    if (name != type)
        row = std::min(row, table.firstRowOf(plainName(name, among)).value_or(SIZE_MAX));
    return row == SIZE_MAX ? nullptr : &kIndex.terms[row];
}

void describe(Label& label, const Rank& rank, std::span<const NamePattern> usersCollectives)
{
    const std::string_view name = rank.text(label.name);
    const std::string_view type = rank.text(label.type);
    const auto matches = [&](const NamePattern& pattern) { return pattern.isFoundIn(name); };
    if (label.role == Role::Kernel && std::ranges::any_of(usersCollectives, matches))
        label.role = Role::Collective;
    const Term* term = findTerm(amongOf(label.role, name), name, type);
    if (term != nullptr && term->becomes) {
        label.role = *term->becomes;
        if (const Term* inNewRole = findTerm(amongOf(label.role, name), name, type))
            term = inNewRole;
    }
    if (term != nullptr)
        label.traits = term->traits;
    label.traits.isSourceLine = label.role == Role::Annotation && isSourceLine(name);
    label.traits.onlyAllocates = label.role == Role::HostOperator && onlyAllocates(name);
    describeWork(label, rank);
}

void describe(CollectiveRecord& record)
{
    // As in `hcom_allReduce__586_0_1` and `AllReduce-op3`.
    record.type = record.name.substr(0, std::min(record.name.find("__"), record.name.rfind("-op")));
    if (const Term* term = findTerm(Collectives, record.type, record.type))
        record.kind = term->traits.collective;
}

void addToSetup(const Label& label, const Rank& rank, Setup& setup)
{
    const std::string_view name = rank.text(label.name);
    if (label.role == Role::RuntimeCall) {
        if (isOneOf(name, "cuda*"))
            setup.runtime = Setup::Runtime::Cuda;
        else if (isOneOf(name, "hip*"))
            setup.runtime = Setup::Runtime::Hip;
    } else if (isDeviceWork(label.role)) {
        const std::string_view core = rank.text(label.core);
        if (core == cores::kAiCore || core == cores::kVector || core == cores::kMixed)
            setup.runtime = Setup::Runtime::Cann;
        if (isOneOf(name, "Default/*|Gradients/*") && setup.framework == Setup::Framework::Unknown)
            setup.framework = Setup::Framework::MindSpore;
        setup.trains |= isOneOf(rank.text(label.type), "*Grad|*Backward|*Backprop*") || name.starts_with("Gradients/");
    } else if (label.role == Role::HostOperator || label.role == Role::Annotation) {
        if (name.starts_with("aten::"))
            setup.framework = Setup::Framework::PyTorch;
        setup.trains |= label.traits.marker == Marker::Optimizer || name.starts_with("autograd::engine::");
        setup.runsCompiled |= isOneOf(name, "Torch-Compiled Region*|## Call CompiledFxGraph*|CompiledFunction");
        setup.hasFrames |= label.traits.isSourceLine;
    }
}

MarkerChoice markerChoiceOf(const Rank& rank, const std::string& stepMarker)
{
    MarkerChoice choice{.mayInfer = stepMarker != kNoStepMarker};
    for (std::size_t index = 0; index < rank.labels.size(); ++index) {
        if (const Label& label = rank.labels[index]; label.traits.marker == Marker::Iteration)
            choice.iterations[static_cast<LabelId>(index)] = iterationOf(rank.text(label.name));
    }
    if (stepMarker.empty() || !choice.mayInfer)
        return choice;
    choice.pattern = stepMarker;
    const Result<NamePattern> pattern = NamePattern::parse(stepMarker);
    for (const Label& label : rank.labels)
        choice.isChosen.push_back(pattern && pattern->isFoundIn(rank.text(label.name)));
    return choice;
}

} // namespace

RankPtr finishRank(RankBuilder& builder, const Job& job, const UserTerms& userTerms)
{
    const Rank& rank = builder.rank();
    std::vector<NamePattern> usersCollectives;
    for (const std::string& text : userTerms.collectives) {
        if (auto pattern = NamePattern::parse(text))
            usersCollectives.push_back(std::move(*pattern));
    }
    builder.describeLabels([&](Label& label) {
        job.check();
        describe(label, rank, usersCollectives);
    });
    Setup setup;
    for (const Label& label : rank.labels)
        addToSetup(label, rank, setup);
    builder.setSetup(setup);
    for (CollectiveRecord& record : builder.collectiveRecords())
        describe(record);
    for (std::size_t index = 0; index < rank.counters.size(); ++index) {
        Counter& counter = builder.counterAt(static_cast<CounterId>(index));
        counter.isCoreClock = isOneOf(lowered(counter.info.name), "*core freq*|*sm clock*");
    }
    return builder.finish(markerChoiceOf(rank, userTerms.stepMarker), job);
}

std::optional<std::int64_t> markedStep(std::string_view name)
{
    const std::size_t hash = name.rfind('#');
    if (hash == std::string_view::npos)
        return {};
    const Term* term = findTerm(Regions, name, name);
    if (term == nullptr || term->traits.marker != Marker::Step)
        return {};
    return parseInteger(name.substr(hash + 1));
}

bool isCollectiveKernel(std::string_view name)
{
    const Term* term = findTerm(Kernels, name, name);
    return term != nullptr && term->becomes == Role::Collective;
}

std::string_view bareKernelName(std::string_view name)
{
    constexpr std::string_view kResult = "void ";
    constexpr std::string_view kUnnamed = "(anonymous namespace)";
    if (name.starts_with(kResult))
        name.remove_prefix(kResult.size());
    std::size_t end = name.find_first_of("<(");
    while (end != std::string_view::npos && name.substr(end).starts_with(kUnnamed))
        end = name.find_first_of("<(", end + kUnnamed.size());
    const bool isSignature = end != std::string_view::npos && end > 0 && name[end - 1] != ' ' &&
                             !contains(name, "): ") && !contains(name, ")#");
    return isSignature ? name.substr(0, end) : name;
}

bool isUsersFrame(std::string_view frame)
{
    // Kineto drops the folder of installed packages, so the frameworks are known by name too.
    return contains(frame, ".py") &&
           !isOneOf(frame, "*-packages/*|*/lib/python*|torch/*|torch_npu/*|mindspore/*|triton/*|*/torchinductor_*|<*");
}

} // namespace stepscope
