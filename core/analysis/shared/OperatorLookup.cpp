#include "core/analysis/shared/OperatorLookup.h"

#include "core/model/Lanes.h"

namespace stepscope {

std::string flatOperatorName(std::string_view name)
{
    std::string flat;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool isDoubleDash = name.substr(at).starts_with("--");
        flat += isDoubleDash || name[at] == '/' || name[at] == '.' ? '_' : name[at];
        at += isDoubleDash ? 1 : 0;
    }
    return flat;
}

OperatorLookup::OperatorLookup(const Rank& rank, TimeRange window)
{
    std::vector<std::optional<Target>> firstOfLabel(rank.labels.size());
    for (const Track& track : rank.tracks) {
        if (!track.hasDeviceWork() && !track.has(Role::HostOperator))
            continue;
        for (const Slice& slice : slicesStartingIn(track, window)) {
            std::optional<Target>& first = firstOfLabel[indexOf(slice.label)];
            if (!first || slice.startNs < first->range.startNs)
                first = {rank.number, slice.range(), track.idOf(slice)};
        }
    }
    for (const bool onDevice : {true, false}) {
        for (std::size_t index = 0; index < firstOfLabel.size(); ++index) {
            const Label& label = rank.labels[index];
            if (!firstOfLabel[index] || !(onDevice ? isDeviceWork(label.role) : label.role == Role::HostOperator))
                continue;
            const std::string_view name = rank.text(label.name);
            m_calls.try_emplace(flatOperatorName(name), *firstOfLabel[index]);
            m_calls.try_emplace(flatOperatorName(name.substr(name.rfind('/') + 1)), *firstOfLabel[index]);
        }
    }
}

std::optional<Target> OperatorLookup::firstCall(std::string_view name) const
{
    const auto found = m_calls.find(flatOperatorName(name));
    return found == m_calls.end() ? std::nullopt : std::optional(found->second);
}

} // namespace stepscope
