#include "core/analysis/steps/MarkerHint.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/UserTerms.h"

namespace stepscope {

std::string suggestedMarker(const Rank& rank)
{
    struct Uses {
        std::int64_t count = 0;
        TimeNs totalNs = 0;
    };
    std::vector<Uses> ofName(rank.strings.size());
    for (const Track& track : rank.tracks) {
        for (const Slice& slice : track.slices) {
            const Role role = rank.role(slice);
            const bool isRegion =
                role == Role::Annotation && !rank.traits(slice).isSourceLine && track.info.side == Side::Host;
            if (isRegion || role == Role::HostOperator || role == Role::Kernel) {
                Uses& uses = ofName[indexOf(rank.label(slice).name)];
                ++uses.count;
                uses.totalNs = saturatingAdd(uses.totalNs, slice.durationNs);
            }
        }
    }
    constexpr std::int64_t kFewestRepeats = 3;
    const auto best = std::ranges::min_element(ofName, {}, [](const Uses& uses) {
        return std::tuple(uses.count < kFewestRepeats, uses.count, -uses.totalNs);
    });
    return best->count < kFewestRepeats ? "" : std::string(rank.text(static_cast<StringId>(best - ofName.begin())));
}

Message noStepsHint(const Rank& rank)
{
    const std::string name = suggestedMarker(rank);
    if (name.empty())
        return msg(
            "The profile has no steps. Choose a slice that begins each with --step-marker REGEX, or from the slice's menu.");
    return msg(
        "The profile has no steps. Choose a slice that begins each with --step-marker REGEX, or from the slice's menu. This one repeats, though it may only be a layer: --step-marker %1",
        shellWord(NamePattern::exactly(name)));
}

} // namespace stepscope
