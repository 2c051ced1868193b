#pragma once

#include "core/base/Job.h"
#include "core/model/Rank.h"

namespace stepscope {

struct MarkerChoice;

/// One point of a flow, which finish() binds to a slice.
struct FlowPoint {
    enum class Phase : std::uint8_t { Start, Step, EndAtEnclosing, EndAtNext };

    TimeNs timeNs = 0;
    std::uint64_t id = 0;
    LabelId label{};          ///< Points pair by the label's category and their id.
    std::uint32_t track : 24; ///< A TrackId.
    Phase phase : 8;
};

/// Collects what importers read, in any order, and turns it into a Rank. Not thread-safe.
class RankBuilder {
public:
    RankBuilder(int number, std::string format);
    RankBuilder(const RankBuilder&) = delete;
    RankBuilder& operator=(const RankBuilder&) = delete;
    ~RankBuilder();

    /// What was added so far. Until finish(), tracks are in the order of their ids, and slices are in the order of
    /// adding, on their own clocks.
    [[nodiscard]] const Rank& rank() const { return *m_rank; }
    [[nodiscard]] Diagnostics& diagnostics() { return m_diagnostics; }

    void setFormat(std::string format) { m_rank->format = std::move(format); }
    void setSummaryOf(std::string path) { m_rank->summaryOf = std::move(path); }
    void setDevice(std::string_view name, std::optional<std::int64_t> memoryBytes = {});
    void setSetup(const Setup& setup) { m_rank->setup = setup; }
    /// A time out of range is left out.
    void setBaseTime(std::optional<TimeNs> epochNs);
    /// Of facts with one name the first is kept. An empty value is left out.
    void addFact(Message name, std::string_view value);

    // What lies beside the timeline, which the builder only keeps.
    [[nodiscard]] ArgsStore& args() { return m_rank->args; }
    [[nodiscard]] Chip& chip() { return m_rank->chip; }
    [[nodiscard]] std::vector<Setting>& settings() { return m_rank->settings; }
    [[nodiscard]] Placement& placement() { return m_rank->placement; }
    [[nodiscard]] Resources& resources() { return m_rank->resources; }
    [[nodiscard]] std::vector<OperatorTotal>& operatorTotals() { return m_rank->operatorTotals; }
    [[nodiscard]] std::vector<StepTotal>& stepTotals() { return m_rank->stepTotals; }
    [[nodiscard]] std::vector<CollectiveRecord>& collectiveRecords() { return m_rank->collectiveRecords; }
    [[nodiscard]] std::vector<LinkRecord>& linkRecords() { return m_rank->linkRecords; }

    /// Bytes that are not UTF-8 become U+FFFD.
    [[nodiscard]] StringId intern(std::string_view text);
    [[nodiscard]] LabelId label(Label label);
    [[nodiscard]] DetailId detail(const Detail& detail);

    /// Lets `describe` give each label its traits, and correct its role. It is called on several threads at once.
    /// Call it after the last label was added.
    void describeLabels(const std::function<void(Label&)>& describe);

    /// Names the common clock.
    void setCommonClock(std::string name, Message basis);
    /// finish() adds the offset to the clock's tracks and counters. Without one they are unaligned, and the importer
    /// owes a diagnostic that names the missing file.
    [[nodiscard]] ClockId addClock(Clock clock);

    /// Finds the track with this process and name, or adds it. Throws LimitExceeded past limits::kTracks.
    [[nodiscard]] TrackId track(const TrackInfo& info, TrackKind kind = TrackKind::Recorded);
    /// Finds the counter with this process and name, or adds it. Ids stay valid in the finished rank.
    [[nodiscard]] CounterId counter(const TrackInfo& info, CounterUnit unit, bool derived);

    /// To revise slices that were added, where a later file says more about them. Their times must stay valid.
    [[nodiscard]] std::span<Slice> slicesOf(TrackId track) { return m_rank->tracks[indexOf(track)].slices; }
    void setCollapsed(TrackId track, bool collapsed) { m_rank->tracks[indexOf(track)].info.collapsed = collapsed; }
    [[nodiscard]] Counter& counterAt(CounterId counter) { return m_rank->counters[indexOf(counter)]; }

    /// For an importer that gathers tracks of its own first. Throws LimitExceeded past limits::kTracks.
    void checkTrackCount(std::size_t count) const;

    /// A negative duration becomes 0 and a time out of range drops the slice, with a diagnostic for currentFile().
    void addSlice(TrackId track, Slice slice);
    /// Many at once, whose times must be valid.
    void addSlices(TrackId track, FlatVector<Slice> slices);
    /// A sample that is not finite, or whose time is out of range, is dropped with a diagnostic.
    void addSample(CounterId counter, TimeNs timeNs, double value);
    /// On the common clock. Of several steps with one number, the first is kept.
    void addStep(const Step& step);
    /// Removes the steps so far, for an importer that completes or replaces them.
    [[nodiscard]] std::vector<Step> takeSteps() { return std::exchange(m_rank->steps, {}); }
    /// Points are on their tracks' clocks. Runtime calls and device work with one Slice::link need none.
    [[nodiscard]] FlatVector<FlowPoint>& flowPoints() { return m_flowPoints; }
    /// Says what the flows of a category mean.
    void setFlowKind(std::string_view category, FlowKind kind);
    /// Adds a flow between the innermost slices at two times.
    void addFlow(FlowKind kind, TrackId from, TimeNs fromNs, TrackId to, TimeNs toNs);

    /// The file that the builder's own diagnostics name.
    void setCurrentFile(std::filesystem::path file) { m_currentFile = std::move(file); }
    [[nodiscard]] const std::filesystem::path& currentFile() const { return m_currentFile; }

    /// Applies clocks, sorts, binds flows and links, settles the steps and derives tracks. Call it once. Throws
    /// LimitExceeded and Cancelled.
    [[nodiscard]] RankPtr finish(const MarkerChoice& choice, const Job& job);
    [[nodiscard]] RankPtr finish(const Job& job = {});

private:
    struct Lookups;

    std::shared_ptr<Rank> m_rank;
    std::unique_ptr<Lookups> m_lookups;
    Diagnostics m_diagnostics;
    FlatVector<FlowPoint> m_flowPoints;
    std::filesystem::path m_currentFile;
};

/// Input past one of the limits. Loading a rank turns it into an Error.
struct LimitExceeded : std::exception {
    explicit LimitExceeded(Error cause) : error(std::move(cause)) {}
    Error error;
};

} // namespace stepscope
