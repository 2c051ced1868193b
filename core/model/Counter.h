#pragma once

#include "core/model/Track.h"

namespace stepscope {

struct Sample {
    TimeNs timeNs = 0;
    double value = 0; ///< Finite. It holds until the next sample.
};

struct ValueRange {
    double minimum = 0;
    double maximum = 0;
};

enum class CounterUnit : std::uint8_t { Plain, Bytes, Percent };

/// A value over time.
struct Counter {
    TrackInfo info; ///< Where the files tie it to no clock of the rank, its clock is an unaligned one.
    CounterUnit unit = CounterUnit::Plain;
    bool derived = false; ///< Made from other records, such as a memory table, and not counted as samples by `info`.
    bool isCoreClock = false; ///< The frequency of the cores that compute.
    /// For a Chrome counter, the event's name and the key in its arguments.
    std::string eventName;
    std::string key;
    FlatVector<Sample> samples;      ///< By time.
    FlatVector<ValueRange> extremes; ///< The index behind extremesOf().

    /// Sorts the samples and builds the index.
    void finish();
    /// The index of the first sample at or after `timeNs`.
    [[nodiscard]] std::size_t firstFrom(TimeNs timeNs) const;
    /// Exactly, over the samples [first, last), which must not be empty. O(log n).
    [[nodiscard]] ValueRange extremesOf(std::size_t first, std::size_t last) const;
};

} // namespace stepscope
