#include "core/import/snapshot/SnapshotStacks.h"

#include <fmt/format.h>

namespace stepscope::snapshot {
namespace {

using FrameKind = vocabulary::FrameMeaning::Kind;

/// Of a longer stack only the innermost frames are read, and of a longer name its start.
constexpr std::size_t kMostFrames = 1024;
constexpr std::size_t kLongestName = 1024;
/// A frame has three keys. The cost of looking into one must be bounded, since many lists may share it.
constexpr std::size_t kMostFrameKeys = 16;

} // namespace

StackId StackTable::stackOf(PickleValue frames)
{
    const std::span<const PickleValue> items = m_pickle.items(frames);
    if (items.empty())
        return StackId::None;
    const std::pair list{reinterpret_cast<std::uintptr_t>(items.data()), items.size()};
    if (const auto known = m_stacksByList.find(list); known != m_stacksByList.end())
        return known->second;

    std::vector<std::uint32_t> indexes;
    for (const PickleValue frame : items.first(std::min(items.size(), kMostFrames))) {
        const std::uint32_t index = frameIndexOf(frame);
        if (m_frames[index].meaning.kind != FrameKind::Plumbing || !m_frames[index].meaning.phase.empty())
            indexes.push_back(index);
    }
    std::ranges::reverse(indexes);
    const auto [entry, isNew] = m_stacksByFrames.try_emplace(std::move(indexes), StackId::None);
    if (isNew && !entry->first.empty())
        entry->second = addStack(entry->first);
    return m_stacksByList[list] = entry->second;
}

std::uint32_t StackTable::frameIndexOf(PickleValue frame)
{
    if (m_pickle.keys(frame).size() > kMostFrameKeys)
        frame = PickleValue::None;
    const PickleValue function = m_pickle.at(frame, m_nameKey);
    const PickleValue file = m_pickle.at(frame, m_fileKey);
    const std::int64_t line = m_pickle.integer(m_pickle.at(frame, m_lineKey)).value_or(0);
    const auto [entry, isNew] =
        m_framesByContent.try_emplace({indexOf(function), indexOf(file), static_cast<std::uint64_t>(line)},
                                      static_cast<std::uint32_t>(m_frames.size()));
    if (!isNew)
        return entry->second;

    const std::string_view functionName = m_pickle.text(function).substr(0, kLongestName);
    std::string fileName(m_pickle.text(file).substr(0, kLongestName));
    std::ranges::replace(fileName, '\\', '/');
    Frame& added = m_frames.emplace_back(Frame{.meaning = vocabulary::meaningOfFrame(fileName, functionName)});
    if (added.meaning.kind == FrameKind::Source)
        added.shown = {m_builder.intern(functionName), m_builder.intern(fileName), line};
    else if (added.meaning.kind == FrameKind::Operator)
        added.shown.function = m_builder.intern(added.meaning.operatorName);
    if (m_deviceKind.empty())
        m_deviceKind = added.meaning.deviceKind;
    return entry->second;
}

StringId StackTable::placeOf(const StackFrame& frame)
{
    const Rank& rank = m_builder.rank();
    const std::string_view file = rank.text(frame.file);
    return m_builder.intern(
        fmt::format("{}({}): {}", file.substr(file.rfind('/') + 1), frame.line, rank.text(frame.function)));
}

StackId StackTable::addStack(const std::vector<std::uint32_t>& frames)
{
    Resources& resources = m_builder.resources();
    CallStack stack{.firstFrame = resources.stackFrames.size()};
    const StackFrame* source = nullptr;
    const StackFrame* module = nullptr;
    bool entersModule = false;
    std::string_view phase;
    for (const std::uint32_t index : frames) {
        const auto& [shown, meaning] = m_frames[index];
        if (phase.empty() && !meaning.phase.empty() && (meaning.phase != "setup" || module == nullptr))
            phase = meaning.phase;
        if (phase == "backward" && (meaning.phase == "recompute" || meaning.kind == FrameKind::CallsModule))
            phase = "recompute";

        if (meaning.kind == FrameKind::CallsModule) {
            entersModule = true;
        } else if (meaning.kind == FrameKind::Source) {
            source = &shown;
            module = std::exchange(entersModule, false) ? source : module;
            stack.operatorName = StringId::Empty;
            resources.stackFrames.push_back(shown);
        } else if (meaning.kind == FrameKind::Operator) {
            // The dispatcher passes an operator through several frames.
            const bool repeats = resources.stackFrames.size() > stack.firstFrame &&
                                 resources.stackFrames.back().function == shown.function;
            const bool servesOuter =
                stack.operatorName != StringId::Empty && vocabulary::onlyAllocates(meaning.operatorName);
            if (!repeats && !servesOuter) {
                stack.operatorName = shown.function;
                resources.stackFrames.push_back(shown);
            }
        }
    }
    stack.frameCount = static_cast<std::uint32_t>(resources.stackFrames.size() - stack.firstFrame);
    // Without the frames of C++, the innermost line of Python stands for the operator.
    if (stack.operatorName == StringId::Empty && source != nullptr)
        stack.operatorName = placeOf(*source);
    if (module != nullptr)
        stack.module = placeOf(*module);
    stack.phase = m_builder.intern(phase.empty() && module != nullptr ? "forward" : phase);
    resources.stacks.push_back(stack);
    return static_cast<StackId>(resources.stacks.size());
}

} // namespace stepscope::snapshot
