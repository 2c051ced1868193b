#pragma once

#include "core/base/Diagnostics.h"
#include "core/model/Args.h"
#include "core/model/Chip.h"
#include "core/model/Communication.h"
#include "core/model/Counter.h"
#include "core/model/Resources.h"
#include "core/model/Step.h"
#include "core/model/StringPool.h"

namespace stepscope {

/// A clock that an importer read, and what ties it to the rank's common clock.
struct Clock {
    std::string name;
    std::optional<TimeNs> offsetNs; ///< Already added to its instants. Empty: unaligned, and left as recorded.
    Message basis;
};

/// A producer's own totals, which stand in on a side that has no timeline.
struct OperatorTotal {
    Side side = Side::Device;
    std::string name; ///< Empty in a total by type. Both kinds may be present; they repeat each other.
    std::string type;
    std::string core;
    std::optional<std::int64_t> count;
    TimeNs totalNs = 0;
    std::optional<TimeNs> minimumNs;
    std::optional<TimeNs> maximumNs;
};

/// A producer's own breakdown of one step, which stands in where the timeline holds no kernels.
struct StepTotal {
    std::int64_t step = 0;
    std::optional<TimeNs> computeNs;
    std::optional<TimeNs> exposedCommunicationNs;
    std::optional<TimeNs> overlapNs;
    std::optional<TimeNs> idleNs;
    std::optional<TimeNs> receiveNs; ///< The part of the exposed communication in which it waits to receive.
};

/// Something worth showing about a run, such as its parallel mode.
struct Fact {
    Message name;
    std::string value;
};

/// All that one process of a run recorded. RankBuilder makes it; after that it never changes, so any thread may read
/// it. It and its parts are plain aggregates, which the cache stores member by member.
struct Rank {
    int number = 0;
    std::string format;    ///< Such as `kineto` or `ascend-db`. For people; no analysis reads it.
    std::string summaryOf; ///< In a summary, the path of the full profile; otherwise empty.
    std::string deviceName;
    std::optional<std::int64_t> deviceMemoryBytes;
    Chip chip;
    std::vector<Setting> settings;
    std::optional<TimeNs> baseTimeNs; ///< The epoch time of instant 0, where the producer gives one.
    std::vector<Fact> facts;
    std::vector<Clock> clocks; ///< The first is the common one.
    std::vector<Diagnostic> diagnostics;

    StringPool strings;
    FlatVector<Label> labels;
    FlatVector<Detail> details;
    ArgsStore args;
    std::vector<Track> tracks; ///< In display order: derived, host, device. None is empty.
    std::vector<Counter> counters;
    FlatVector<Flow> flows;                  ///< By `to`.
    FlatVector<std::uint32_t> flowsBySource; ///< Indexes into `flows`, by `from`.
    std::int64_t recordedFlowCount = 0;
    std::vector<Step> steps;  ///< By the start of their markers, and so of their windows.
    std::string inferredFrom; ///< The name from which the steps were inferred, if they were.
    Setup setup;
    Placement placement;

    /// Of all that lies on aligned clocks, less zero times among epoch times. Empty where nothing has a time.
    std::optional<TimeRange> span;
    /// What a first view shows: the steps and their device work, or else the device work, or else the span.
    std::optional<TimeRange> workSpan;

    std::vector<OperatorTotal> operatorTotals;
    std::vector<StepTotal> stepTotals;
    std::vector<CollectiveRecord> collectiveRecords;
    std::vector<LinkRecord> linkRecords;
    Resources resources;

    std::shared_ptr<const char> mapping; ///< Keeps the cache file alive that the flat vectors view, if they do.

    [[nodiscard]] std::string_view text(StringId id) const { return strings[id]; }
    [[nodiscard]] const Label& label(LabelId id) const { return labels[indexOf(id)]; }
    [[nodiscard]] const Label& label(const Slice& slice) const { return label(slice.label); }
    [[nodiscard]] const Detail& detail(const Slice& slice) const { return details[indexOf(slice.detail)]; }
    [[nodiscard]] std::string_view name(const Slice& slice) const { return text(label(slice).name); }
    [[nodiscard]] Role role(const Slice& slice) const { return label(slice).role; }
    [[nodiscard]] const Traits& traits(const Slice& slice) const { return label(slice).traits; }
    [[nodiscard]] const Track& track(TrackId id) const { return tracks[indexOf(id)]; }
    [[nodiscard]] const Counter& counter(CounterId id) const { return counters[indexOf(id)]; }
    [[nodiscard]] bool isAligned(const TrackInfo& info) const
    {
        return clocks[indexOf(info.clock)].offsetNs.has_value();
    }

    /// O(log tracks).
    [[nodiscard]] TrackId trackIdOf(SliceId id) const;
    [[nodiscard]] const Track& trackOf(SliceId id) const { return track(trackIdOf(id)); }
    [[nodiscard]] const Slice& slice(SliceId id) const;
    /// SliceId::None at the top.
    [[nodiscard]] SliceId parentOf(SliceId id) const;
    /// The first track of a kind, or null.
    [[nodiscard]] const Track* derivedTrack(TrackKind kind) const;
    /// One more than the highest SliceId.
    [[nodiscard]] std::size_t sliceIdCount() const;
    /// What the files record: neither instants nor derived tracks.
    [[nodiscard]] std::int64_t sliceCount() const;
    [[nodiscard]] std::int64_t instantCount() const;
    /// Of all that it holds. O(tracks + side tables).
    [[nodiscard]] std::size_t memoryBytes() const;

    /// The step whose window holds `timeNs`, or null.
    [[nodiscard]] const Step* stepAt(TimeNs timeNs) const;
    /// The step whose marker holds `timeNs`, or null.
    [[nodiscard]] const Step* stepMarkedAt(TimeNs timeNs) const;
    /// The step that owns a slice, or null: by its marker for a host slice and for the launch of device work, and by
    /// its window for device work without a link.
    [[nodiscard]] const Step* stepOf(const Track& owner, const Slice& of) const;
    [[nodiscard]] const Step* stepNumbered(std::int64_t step) const;

    [[nodiscard]] std::span<const Flow> flowsInto(SliceId id) const;
    [[nodiscard]] std::vector<Flow> flowsOutOf(SliceId id) const;
    /// When the host issued device work: at its launch, or behind a task queue at its operator. Empty without a link.
    [[nodiscard]] std::optional<TimeNs> issuedNs(const Track& owner, const Slice& task) const;
    /// The innermost host operator behind device work or around a host slice, or SliceId::None.
    [[nodiscard]] SliceId hostOperatorOf(SliceId id) const;
};

using RankPtr = std::shared_ptr<const Rank>;

} // namespace stepscope
