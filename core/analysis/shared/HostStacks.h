#pragma once

#include "core/model/Rank.h"

#include <tsl/robin_map.h>

namespace stepscope {

/// The host slice whose stack explains a slice: the operator or call that launched device work, and a host slice's own
/// parent. SliceId::None where there is none.
[[nodiscard]] SliceId callerOf(const Rank& rank, const Track& track, const Slice& slice);

/// Whether a host slice is the marker of a step.
[[nodiscard]] bool marksStep(const Rank& rank, const Slice& slice);

/// Whether a host slice is an annotation that names a region or a module, rather than a line of source.
[[nodiscard]] bool namesRegion(const Rank& rank, const Slice& slice);

/// Numbers the distinct paths of names from the top of a thread down to a slice. Each slice is visited once, however
/// often it is asked for.
class HostStacks {
public:
    enum class Frames : std::uint8_t {
        All,
        Scopes, ///< Only those for which namesRegion() holds.
    };
    struct Path {
        std::uint32_t parent = 0; ///< The empty path is 0, and a parent comes before its children.
        StringId name{};
    };

    HostStacks(const Rank& rank, Frames frames) : m_rank(rank), m_frames(frames) {}

    /// The path that ends in this slice; 0 for SliceId::None.
    [[nodiscard]] std::uint32_t pathOf(SliceId id);
    [[nodiscard]] const std::vector<Path>& paths() const { return m_paths; }
    /// Its names joined by `/`.
    [[nodiscard]] std::string text(std::uint32_t path) const;

private:
    [[nodiscard]] bool counts(const Slice& slice) const;

    const Rank& m_rank;
    Frames m_frames;
    std::vector<Path> m_paths{1};
    tsl::robin_map<std::uint64_t, std::uint32_t> m_children;
    std::map<const Track*, std::vector<std::uint32_t>> m_known;
};

} // namespace stepscope
