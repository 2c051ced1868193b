#pragma once

#include "core/model/Rank.h"

#include <set>

namespace stepscope {

/// Inclusive, by the profile's own step numbers.
struct StepRange {
    std::int64_t first = 0;
    std::int64_t last = 0;

    [[nodiscard]] bool contains(std::int64_t step) const { return step >= first && step <= last; }
    bool operator==(const StepRange&) const = default;
};

/// The part of each rank that an analysis reads. Every condition that is set must hold.
struct Scope {
    std::optional<StepRange> steps;
    /// Slices that touch it count, whole.
    std::optional<TimeRange> time;
    /// What is added to a rank's instants before they are compared with `time`.
    std::map<int, TimeNs> shiftsNs;
    /// Pairs of rank and track; empty means all.
    std::set<std::pair<int, TrackId>> tracks;
    /// Pairs of rank and step whose slices do not count, though they lie within `steps`.
    std::set<std::pair<int, std::int64_t>> skippedSteps;

    [[nodiscard]] bool hasTrack(const Rank& rank, const Track& track) const;
    /// By steps and time; see Rank::stepOf().
    [[nodiscard]] bool hasSlice(const Rank& rank, const Track& track, const Slice& slice) const;
    [[nodiscard]] bool hasStep(const Rank& rank, const Step& step) const;
    /// The hull of the selected steps, cut to `time`, on the rank's clock. Empty where the rank has none of the steps.
    [[nodiscard]] TimeRange window(const Rank& rank) const;
    /// The same of their markers, for what happens on the host, such as allocating.
    [[nodiscard]] TimeRange hostWindow(const Rank& rank) const;
    /// `time` on the rank's clock, or kAllTime.
    [[nodiscard]] TimeRange timeOn(const Rank& rank) const;

    bool operator==(const Scope&) const = default;
};

} // namespace stepscope
