#pragma once

#include "core/import/chrome/KeyTable.h"
#include "core/import/chrome/LayoutMatcher.h"
#include "core/import/chrome/Problems.h"
#include "core/model/RankBuilder.h"

namespace stepscope::chrome {

/// A label key's tag is the Field of its third part, with this added for an instant.
inline constexpr std::uint32_t kInstantTag = 0x100;
/// The tag of a thread key whose second part is an asynchronous category.
inline constexpr std::uint32_t kAsyncTag = 1;
inline constexpr std::uint32_t kNoKey = 0xffffffff;

/// Threads, labels and details are keys in the parser's tables.
struct ParsedSlice {
    TimeNs startNs = 0;
    TimeNs durationNs = 0;
    std::int64_t argsOffset = -1;
    std::uint32_t thread = 0;
    std::uint32_t label = 0;
    std::uint32_t detail = kNoKey;
    std::uint32_t link = 0;
};

/// A begin or an end.
struct ParsedHalf {
    ParsedSlice slice;
    std::uint64_t asyncId = 0;
    char phase = 'B';
};

struct ParsedSample {
    Sample sample;
    std::uint32_t series = 0;
};

struct ParsedMetadata {
    std::string pid;
    std::string tid;
    std::string name;
    std::string args; ///< Strict JSON.
};

/// An instant that records an allocation or a release. Totals are negative where absent.
struct MemoryEvent {
    TimeNs timeNs = 0;
    std::uint64_t address = 0;
    std::int64_t bytes = 0;
    std::int64_t totalAllocated = -1;
    std::int64_t totalReserved = -1;
    std::int32_t deviceType = 0;
    std::int32_t deviceId = 0;
};

struct ParsedChunk {
    FlatVector<ParsedSlice> slices;
    FlatVector<ParsedHalf> halves;
    FlatVector<ParsedSample> samples;
    FlatVector<FlowPoint> flowPoints; ///< With keys for labels and tracks.
    FlatVector<MemoryEvent> memory;
    std::vector<ParsedMetadata> metadata;
    Problems problems;
};

/// Turns a stretch of the event array into records, with no allocation for each event. One parser serves one thread.
class ChunkParser {
public:
    struct Stretch {
        const char* start = nullptr; ///< Between two events.
        const char* stop = nullptr;  ///< No event that starts here or later is read.
        const char* end = nullptr;   ///< Padding follows.
        std::int64_t offset = 0;     ///< Of `start` in the file's text.
        bool isEndOfFile = false;
    };
    struct Progress {
        const char* position = nullptr;
        bool arrayEnded = false;
    };

    /// Replaces chunk() with the whole events of the stretch.
    Progress parse(const Stretch& stretch);
    [[nodiscard]] ParsedChunk& chunk() { return m_chunk; }

    KeyTable threads; ///< pid, tid.
    KeyTable labels;  ///< Name, category, and the field that refines them.
    KeyTable details; ///< One part: each field's number, its text's size in 4 bytes, and the text.
    KeyTable series;  ///< pid, the event's name, the argument's key.

private:
    void reset();
    void addProblem(Problem problem) { m_chunk.problems.add(problem, m_eventOffset); }
    void addEvent();
    void addTimedEvent(char phase, TimeNs timeNs);
    void fill(ParsedSlice& slice, TimeRange range, std::uint32_t thread, std::uint32_t labelTag);
    void addHalf(char phase, TimeNs timeNs, std::uint32_t thread, std::uint64_t asyncId);
    [[nodiscard]] std::uint32_t threadKey();
    [[nodiscard]] std::uint32_t detailKey();
    void addComplete(TimeNs timeNs);
    void addAsync(char phase, TimeNs timeNs);
    void addSamples(TimeNs timeNs);
    void addFlowPoint(char phase, TimeNs timeNs);
    void addMemoryEvent(TimeNs timeNs);
    void addMetadata();

    ParsedChunk m_chunk;
    LayoutMatcher m_matcher;
    RawEvent m_event;
    std::vector<ScannedValue> m_values;
    std::string m_scratch;
    const char* m_end = nullptr;
    const char* m_eventStart = nullptr;
    std::int64_t m_eventOffset = 0;
};

} // namespace stepscope::chrome
