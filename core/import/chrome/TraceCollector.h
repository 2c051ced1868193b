#pragma once

#include "core/import/chrome/ChunkParser.h"

#include <map>

namespace stepscope::chrome {

struct Dialect;

struct TraceThread {
    std::string pid;
    std::string tid; ///< For asynchronous events, their category.
    bool isAsync = false;
    FlatVector<Slice> slices;
    std::uint32_t roles = 0; ///< As in Track.
    bool hasDeviceCategory = false;
    bool hasHostCategory = false;
    bool hasStepMarker = false;

    // Set once the metadata is known.
    TrackInfo info;
    TrackKind kind = TrackKind::Recorded;
    bool isWanted = true;
    std::string device; ///< See DeviceTracks. Empty on the host, and where the dialect tells no devices apart.
};

struct TraceSeries {
    std::string pid;
    std::string eventName;
    std::string key;
    FlatVector<Sample> samples;
};

/// One file's events, with strings, labels and details already in the builder.
struct TraceContent {
    std::vector<TraceThread> threads;
    std::vector<TraceSeries> series;
    FlatVector<FlowPoint> flowPoints; ///< Their tracks are indexes into `threads`.
    FlatVector<MemoryEvent> memory;
    std::vector<ParsedMetadata> metadata;
    bool hasKnownCategory = false; ///< See categoryNamed().
    FieldSet labelFields = 0;      ///< The bits of the fields that refined a label.
};

/// Gathers parsed chunks, which must come in file order, one at a time.
class TraceCollector {
public:
    /// Arguments refer to `argsSource`. For a large trace it spends some memory to save time.
    TraceCollector(RankBuilder& builder, std::span<const Dialect> dialects, std::size_t argsSource, bool isLarge);

    void collect(ChunkParser& parser);
    /// Pairs begins with ends. Call it once.
    [[nodiscard]] TraceContent finish(const Job& job);
    [[nodiscard]] const Problems& problems() const { return m_problems; }

private:
    struct Half {
        Slice slice;
        std::uint64_t group = 0; ///< The thread of `B` and `E`, and the id of `b` and `e`.
        std::uint32_t thread = 0;
        bool isAsync = false;
        bool isBegin = false;
    };
    /// What a label says about the thread that has it.
    struct LabelTraits {
        std::uint32_t roleBit = 0;
        bool isDeviceCategory = false;
        bool isHostCategory = false;
        bool isStepMarker = false;
    };

    [[nodiscard]] std::uint32_t resolveThread(const KeyTable::Parts& parts, std::uint32_t tag);
    [[nodiscard]] std::uint32_t resolveLabel(const KeyTable::Parts& parts, std::uint32_t tag);
    [[nodiscard]] std::uint32_t resolveDetail(const KeyTable::Parts& parts, std::uint32_t tag);
    [[nodiscard]] std::uint32_t resolveSeries(const KeyTable::Parts& parts, std::uint32_t tag);
    template <auto Resolve>
    [[nodiscard]] std::uint32_t resolved(KeyTable& table, std::uint32_t key);
    [[nodiscard]] Slice sliceOf(const ParsedSlice& parsed, ChunkParser& parser);
    template <typename Value>
    void append(FlatVector<Value>& values, const Value& value);
    void add(TraceThread& thread, const Slice& slice);
    void pairHalves(const Job& job);

    RankBuilder& m_builder;
    std::span<const Dialect> m_dialects;
    std::size_t m_argsSource;
    bool m_isLarge;
    int m_earlyBlocks = 0;
    TraceContent m_content;
    FlatVector<Half> m_halves;
    Problems m_problems;
    std::vector<LabelTraits> m_traits;
    std::map<std::tuple<std::string, std::string, bool>, std::uint32_t> m_threads;
    std::map<std::array<std::string, 3>, std::uint32_t> m_series;
};

} // namespace stepscope::chrome
