#include "core/analysis/shared/HostStacks.h"

#include "core/base/Hash.h"

namespace stepscope {

SliceId callerOf(const Rank& rank, const Track& track, const Slice& slice)
{
    if (track.info.side == Side::Host)
        return slice.parent == kNoParent ? SliceId::None : track.idAt(slice.parent);
    const SliceId hostOperator = rank.hostOperatorOf(track.idOf(slice));
    return hostOperator != SliceId::None ? hostOperator : slice.launcher;
}

bool marksStep(const Rank& rank, const Slice& slice)
{
    const Step* step = rank.role(slice) == Role::Annotation ? rank.stepMarkedAt(slice.startNs) : nullptr;
    return step != nullptr && (step->marker == slice.range() || rank.traits(slice).marker == Marker::Iteration);
}

bool namesRegion(const Rank& rank, const Slice& slice)
{
    return rank.role(slice) == Role::Annotation && !rank.traits(slice).isSourceLine;
}

bool HostStacks::counts(const Slice& slice) const
{
    return !marksStep(m_rank, slice) && (m_frames == Frames::All || namesRegion(m_rank, slice));
}

std::uint32_t HostStacks::pathOf(SliceId id)
{
    constexpr std::uint32_t kUnknown = 0xffffffff;
    if (id == SliceId::None)
        return 0;
    const Track& track = m_rank.trackOf(id);
    std::vector<std::uint32_t>& known = m_known[&track];
    known.resize(track.slices.size(), kUnknown);

    std::vector<std::uint32_t> pending;
    std::uint32_t index = track.indexOfSlice(id);
    for (; index != kNoParent && known[index] == kUnknown; index = track.slices[index].parent)
        pending.push_back(index);
    std::uint32_t path = index == kNoParent ? 0 : known[index];
    for (; !pending.empty(); pending.pop_back()) {
        if (const Slice& slice = track.slices[pending.back()]; counts(slice)) {
            const StringId name = m_rank.label(slice).name;
            // Mixing is one to one, so the mixed pair is a key.
            const auto [child, isNew] =
                m_children.try_emplace(hashOf(std::uint64_t{path} << 32 | indexOf(name)), m_paths.size());
            if (isNew)
                m_paths.push_back({path, name});
            path = child->second;
        }
        known[pending.back()] = path;
    }
    return path;
}

std::string HostStacks::text(std::uint32_t path) const
{
    constexpr int kMostLevels = 64;
    std::string result;
    for (int level = 0; path != 0 && level < kMostLevels; path = m_paths[path].parent, ++level)
        result.insert(0, std::string(m_rank.text(m_paths[path].name)) + (level == 0 ? "" : "/"));
    return result;
}

} // namespace stepscope
