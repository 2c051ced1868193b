#include "core/analysis/resources/HolderNames.h"

#include "core/analysis/resources/Memory.h"
#include "core/analysis/shared/HostStacks.h"
#include "core/import/vocabulary/Vocabulary.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

/// `model.py(12): forward` for `src/net/model.py(12): forward`.
std::string_view withoutFolder(std::string_view frame)
{
    const std::size_t fileEnd = frame.find("): ");
    return fileEnd == std::string_view::npos ? frame : frame.substr(frame.rfind('/', fileEnd) + 1);
}

std::string orElse(const std::string& name, std::string_view missing)
{
    return name.empty() ? std::string(missing) : name;
}

} // namespace

void HolderNames::addFromStack(const CallStack& stack, Facts& facts) const
{
    facts.module = m_rank.text(stack.module);
    facts.phase = m_rank.text(stack.phase);
    for (const StackFrame& frame :
         std::span(m_rank.resources.stackFrames).subspan(stack.firstFrame, stack.frameCount)) {
        const std::string_view function = m_rank.text(frame.function);
        const std::string text = frame.file == StringId::Empty
                                     ? std::string(function)
                                     : fmt::format("{}({}): {}", m_rank.text(frame.file), frame.line, function);
        if (isUsersFrame(text))
            facts.source = text;
        facts.frames.emplace_back(withoutFolder(text));
    }
}

void HolderNames::addFromSlice(SliceId id, Facts& facts)
{
    const Slice& slice = m_rank.slice(id);
    const Origin origin = m_origins.of(m_rank.trackOf(id), slice);
    if (facts.module.empty() && (origin.module != SliceId::None || m_rank.label(slice).scope != StringId::Empty))
        facts.module = m_origins.moduleName(origin, slice);
    if (facts.phase.empty() && origin.phase != Phase::Unknown)
        facts.phase = phaseKey(origin.phase);
    if (facts.source.empty() && origin.line != SliceId::None)
        facts.source = m_rank.name(m_rank.slice(origin.line));
    if (!facts.frames.empty() || m_kind != HolderKind::Stack)
        return;
    // Without the step's marker, the stacks of all steps are the same.
    constexpr int kMostLevels = 256;
    for (int level = 0; id != SliceId::None && level < kMostLevels; id = m_rank.parentOf(id), ++level) {
        if (const Slice& around = m_rank.slice(id); !marksStep(m_rank, around))
            facts.frames.emplace_back(withoutFolder(m_rank.name(around)));
    }
    std::ranges::reverse(facts.frames);
}

HolderName HolderNames::of(const Allocation& allocation)
{
    const LiveAllocation live = describeAllocation(m_rank, allocation);
    const CallStack* stack = callStackOf(m_rank, allocation.stack);
    if (stack == nullptr && !live.allocatedNs)
        return {.name = std::string(kHeldFromBefore), .path = {std::string(kHeldFromBefore)}};
    Facts facts{.operatorName = orElse(live.name, kHeldByNoOperator)};
    if (stack != nullptr)
        addFromStack(*stack, facts);
    if (live.origin && live.origin->slice != SliceId::None)
        addFromSlice(live.origin->slice, facts);

    HolderName holder{.source = facts.source, .origin = live.origin};
    switch (m_kind) {
    case HolderKind::Operator:
        holder.path = {facts.operatorName};
        if (!facts.source.empty())
            holder.path.emplace_back(withoutFolder(facts.source));
        break;
    case HolderKind::Module:
        holder.path = {orElse(facts.module, "(no module)"), facts.operatorName};
        break;
    case HolderKind::Phase:
        holder.path = {orElse(facts.phase, "(no phase)"), orElse(facts.module, "(no module)"), facts.operatorName};
        break;
    case HolderKind::Stack:
        holder.path = facts.frames.empty() ? std::vector{orElse(live.name, "(no stack)")} : std::move(facts.frames);
        holder.name = fmt::to_string(fmt::join(holder.path.rbegin(), holder.path.rend(), " < "));
        return holder;
    }
    holder.name = holder.path.front();
    return holder;
}

} // namespace stepscope
