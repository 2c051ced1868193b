#include "core/import/chrome/TraceCollector.h"

#include "core/base/AdaptiveSort.h"
#include "core/import/chrome/EventMeaning.h"
#include "core/import/vocabulary/Vocabulary.h"

namespace stepscope::chrome {

TraceCollector::TraceCollector(RankBuilder& builder, std::span<const Dialect> dialects, std::size_t argsSource,
                               bool isLarge)
    : m_builder(builder), m_dialects(dialects), m_argsSource(argsSource), m_isLarge(isLarge)
{
}

std::uint32_t TraceCollector::resolveThread(const KeyTable::Parts& parts, std::uint32_t tag)
{
    const auto [entry, isNew] =
        m_threads.try_emplace({decodeString(parts[0]), decodeString(parts[1]), tag == kAsyncTag}, m_threads.size());
    if (isNew) {
        m_builder.checkTrackCount(m_threads.size());
        const auto& [pid, tid, isAsync] = entry->first;
        m_content.threads.push_back({pid, tid, isAsync});
    }
    return entry->second;
}

std::uint32_t TraceCollector::resolveSeries(const KeyTable::Parts& parts, std::uint32_t /*tag*/)
{
    const auto [entry, isNew] =
        m_series.try_emplace({decodeString(parts[0]), decodeString(parts[1]), decodeString(parts[2])}, m_series.size());
    if (isNew) {
        m_builder.checkTrackCount(m_series.size());
        m_content.series.push_back({entry->first[0], entry->first[1], entry->first[2]});
    }
    return entry->second;
}

std::uint32_t TraceCollector::resolveLabel(const KeyTable::Parts& parts, std::uint32_t tag)
{
    const std::string name = decodeString(parts[0]);
    const std::string category = decodeString(parts[1]);
    const auto field = static_cast<Field>(tag & ~kInstantTag);
    Label label = labelOfEvent(name, category, field, parts[2], m_dialects, m_builder);
    if ((tag & kInstantTag) != 0)
        label.role = Role::Instant;
    const Category* known = categoryNamed(category);
    const std::size_t index = indexOf(m_builder.label(label));
    m_traits.resize(std::max(m_traits.size(), index + 1));
    m_traits[index] = {.roleBit = roleBit(label.role),
                       .isDeviceCategory = known != nullptr && known->isDevice,
                       .isHostCategory = known != nullptr && known->isOfHost(),
                       .isStepMarker = markedStep(name).has_value()};
    m_content.hasKnownCategory |= known != nullptr;
    m_content.labelFields |= bitOf(field);
    return static_cast<std::uint32_t>(index);
}

std::uint32_t TraceCollector::resolveDetail(const KeyTable::Parts& parts, std::uint32_t /*tag*/)
{
    RawEvent event;
    for (std::string_view rest = parts[0]; !rest.empty();) {
        std::uint32_t size = 0;
        std::memcpy(&size, &rest[1], sizeof size);
        event.set(static_cast<Field>(rest[0]), rest.substr(1 + sizeof size, size));
        rest.remove_prefix(1 + sizeof size + size);
    }
    return static_cast<std::uint32_t>(m_builder.detail(detailOfEvent(event, m_dialects, m_builder)));
}

template <auto Resolve>
[[gnu::always_inline]] inline std::uint32_t TraceCollector::resolved(KeyTable& table, std::uint32_t key)
{
    KeyTable::Entry& entry = table[key];
    if (entry.resolved == KeyTable::kUnresolved) [[unlikely]]
        entry.resolved = (this->*Resolve)(table.partsOf(entry), entry.tag);
    return entry.resolved;
}

inline Slice TraceCollector::sliceOf(const ParsedSlice& parsed, ChunkParser& parser)
{
    return {parsed.startNs,
            parsed.durationNs,
            parsed.argsOffset < 0 ? ArgsRef::None : argsAt(m_argsSource, static_cast<std::uint64_t>(parsed.argsOffset)),
            static_cast<LabelId>(resolved<&TraceCollector::resolveLabel>(parser.labels, parsed.label)),
            parsed.detail == kNoKey
                ? DetailId::None
                : static_cast<DetailId>(resolved<&TraceCollector::resolveDetail>(parser.details, parsed.detail)),
            parsed.link};
}

template <typename Value>
inline void TraceCollector::append(FlatVector<Value>& values, const Value& value)
{
    // Growing through small pages costs a tenth of a load. A column that is long this early will mostly go on, so a
    // few skip to a huge page, which bounds what the others waste.
    constexpr std::size_t kLongBytes = 256 << 10;
    constexpr int kMostEarlyBlocks = 24;
    if (values.size() == kLongBytes / sizeof(Value) && m_isLarge && m_earlyBlocks++ < kMostEarlyBlocks) [[unlikely]]
        values.reserve(8 * kLongBytes / sizeof(Value));
    values.push_back(value);
}

inline void TraceCollector::add(TraceThread& thread, const Slice& slice)
{
    const LabelTraits traits = m_traits[indexOf(slice.label)];
    thread.roles |= traits.roleBit;
    thread.hasDeviceCategory |= traits.isDeviceCategory;
    thread.hasHostCategory |= traits.isHostCategory;
    thread.hasStepMarker |= traits.isStepMarker;
    append(thread.slices, slice);
}

void TraceCollector::collect(ChunkParser& parser)
{
    ParsedChunk& chunk = parser.chunk();
    const auto threadOf = [&](std::uint32_t key) {
        return resolved<&TraceCollector::resolveThread>(parser.threads, key);
    };
    for (const ParsedSlice& parsed : chunk.slices) {
        const std::uint32_t thread = threadOf(parsed.thread);
        add(m_content.threads[thread], sliceOf(parsed, parser));
    }
    for (const ParsedHalf& half : chunk.halves) {
        const std::uint32_t thread = threadOf(half.slice.thread);
        const bool isAsync = half.phase == 'b' || half.phase == 'e';
        m_halves.push_back({sliceOf(half.slice, parser), isAsync ? half.asyncId : thread, thread, isAsync,
                            half.phase == 'B' || half.phase == 'b'});
    }
    for (const ParsedSample& parsed : chunk.samples) {
        const std::uint32_t series = resolved<&TraceCollector::resolveSeries>(parser.series, parsed.series);
        append(m_content.series[series].samples, parsed.sample);
    }
    const std::size_t firstPoint = m_content.flowPoints.size();
    m_content.flowPoints.append(chunk.flowPoints);
    for (FlowPoint& point : std::span(m_content.flowPoints).subspan(firstPoint)) {
        point.track = threadOf(point.track) & 0xffffffU;
        point.label = static_cast<LabelId>(
            resolved<&TraceCollector::resolveLabel>(parser.labels, static_cast<std::uint32_t>(point.label)));
    }
    m_content.memory.append(chunk.memory);
    std::ranges::move(chunk.metadata, std::back_inserter(m_content.metadata));
    m_problems.add(chunk.problems);
}

void TraceCollector::pairHalves(const Job& job)
{
    TimeNs traceEndNs = -kMaxTimeNs;
    for (const Half& half : m_halves)
        traceEndNs = std::max(traceEndNs, half.slice.startNs);
    for (const TraceThread& thread : m_content.threads) {
        for (const Slice& slice : thread.slices)
            traceEndNs = std::max(traceEndNs, slice.endNs());
    }
    for (const TraceSeries& series : m_content.series) {
        for (const Sample& sample : series.samples)
            traceEndNs = std::max(traceEndNs, sample.timeNs);
    }
    adaptiveSort<Half>(m_halves, [](const Half& a, const Half& b) { return a.slice.startNs < b.slice.startNs; }, job);

    // A begin takes its place at once, so that of two slices with one range the outer stays first.
    struct Begun {
        std::uint32_t thread;
        std::size_t index;
    };
    std::map<std::pair<bool, std::uint64_t>, std::vector<Begun>> open;
    std::int64_t loneEnds = 0;
    std::int64_t loneBegins = 0;
    for (Half& half : m_halves) {
        job.check();
        std::vector<Begun>& stack = open[{half.isAsync, half.group}];
        if (half.isBegin) {
            stack.push_back({half.thread, m_content.threads[half.thread].slices.size()});
            half.slice.durationNs = std::min(traceEndNs - half.slice.startNs, kMaxTimeNs);
            add(m_content.threads[half.thread], half.slice);
            ++loneBegins;
        } else if (stack.empty()) {
            ++loneEnds;
        } else {
            Slice& slice = m_content.threads[stack.back().thread].slices[stack.back().index];
            slice.durationNs = std::min(half.slice.startNs - slice.startNs, kMaxTimeNs);
            slice.args = m_builder.args().merged(slice.args, half.slice.args);
            slice.link = half.slice.link != 0 ? half.slice.link : slice.link;
            slice.detail = half.slice.detail != DetailId::None ? half.slice.detail : slice.detail;
            stack.pop_back();
            --loneBegins;
        }
        if (half.isAsync && stack.empty())
            open.erase({true, half.group});
    }
    m_halves = {};
    const std::filesystem::path& file = m_builder.currentFile();
    if (loneEnds > 0)
        m_builder.diagnostics().warn("lone-end", file, msg("An end with no begin is skipped."), loneEnds);
    if (loneBegins > 0)
        m_builder.diagnostics().warn("lone-begin", file, msg("A begin with no end runs to the end of the trace."),
                                     loneBegins);
}

TraceContent TraceCollector::finish(const Job& job)
{
    if (!m_halves.empty())
        pairHalves(job);
    return std::move(m_content);
}

} // namespace stepscope::chrome
