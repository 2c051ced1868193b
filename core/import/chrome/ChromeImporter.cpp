#include "core/import/chrome/ChromeImporter.h"

#include "core/base/Text.h"
#include "core/import/chrome/EventMeaning.h"
#include "core/import/chrome/ExportDialect.h"
#include "core/import/chrome/HuaweiDialects.h"
#include "core/import/chrome/KinetoMemory.h"
#include "core/import/chrome/TraceNames.h"
#include "core/import/chrome/TraceReader.h"
#include "core/import/discovery/Search.h"
#include "core/import/support/ImportSupport.h"
#include "core/io/Decimal.h"
#include "core/io/Encoding.h"
#include "core/io/Json.h"

namespace stepscope::chrome {
namespace {

void reportEnding(const Envelope& envelope, const Message& fault, const Problems& problems, RankBuilder& builder)
{
    Diagnostics& diagnostics = builder.diagnostics();
    const std::filesystem::path& file = builder.currentFile();
    problems.report(diagnostics, file);
    if (!fault.empty())
        diagnostics.warn("stopped-early", file, msg("%1 What comes before is kept.", fault));
    else if (envelope.place() == Envelope::Place::Wrong)
        diagnostics.warn("trailing-text", file, msg("Text after the end of the trace is ignored."));
    else if (envelope.place() != Envelope::Place::Closed && !problems.has(Problem::CutShort))
        diagnostics.warn("not-closed", file,
                         msg("The file ends before its closing bracket. Every whole event is kept."));
}

void readRunFacts(const Envelope& envelope, const TraceContent& content, RankBuilder& builder)
{
    Rank& rank = builder.rank();
    for (const auto& [key, text] : envelope.values()) {
        if (key == "baseTimeNanoseconds") {
            const auto baseNs = parseInteger(text);
            rank.baseTimeNs = baseNs && *baseNs >= 0 && isValidTime(*baseNs) ? baseNs : std::nullopt;
        }
        const auto document = JsonDocument::parse(text);
        if (document && key == "distributedInfo") {
            addFact(rank, msg("Backend"), document->root()["backend"].text());
            addFact(rank, msg("World size"), document->root()["world_size"].text());
            // Discovery does not decode a large file to its end.
            if (const int named = asRank(document->root()["rank"].integer()).value_or(rank.number);
                named != rank.number)
                builder.diagnostics().warn(
                    "late-rank", builder.currentFile(),
                    msg("It names rank %1 only after its events, and is shown as rank %2. As plain UTF-8, without gzip, it gets its number.",
                        named, rank.number));
        } else if (document && key == "deviceProperties") {
            // It lists all of the host's devices; a device's process has its id.
            const auto used = std::ranges::find_if(content.threads, &TraceThread::hasDeviceCategory);
            for (const JsonValue device : document->root()) {
                if (rank.deviceName.empty() || (used != content.threads.end() && device["id"].text() == used->pid)) {
                    rank.deviceName = device["name"].text();
                    rank.deviceMemoryBytes = device["totalGlobalMem"].integer();
                }
            }
        }
    }
}

void addMarkedSteps(const TraceContent& content, RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    std::vector<std::optional<std::int64_t>> steps;
    std::vector<char> isMarker;
    for (const Label& label : rank.labels) {
        steps.push_back(markedStep(rank, label));
        isMarker.push_back(static_cast<char>(steps.back().has_value()));
    }
    for (const TraceThread& thread : content.threads) {
        if (!thread.hasStepMarker || thread.info.side != Side::Host)
            continue;
        for (const Slice& slice : thread.slices) {
            if (isMarker[indexOf(slice.label)] != 0)
                builder.addStep({*steps[indexOf(slice.label)], slice.range()});
        }
    }
}

/// msprof repeats an event in the file of each iteration that it touches.
void appendNewSlices(FlatVector<Slice>& known, const FlatVector<Slice>& incoming, const Rank& rank)
{
    const auto [first, last] = std::ranges::minmax(incoming, {}, &Slice::startNs);
    const auto identity = [&](const Slice& slice) {
        return std::tuple(slice.startNs, slice.durationNs, rank.label(slice).name);
    };
    std::vector<std::tuple<TimeNs, TimeNs, StringId>> candidates;
    for (const Slice& slice : known) {
        if (slice.startNs >= first.startNs && slice.startNs <= last.startNs)
            candidates.push_back(identity(slice));
    }
    std::ranges::sort(candidates);
    for (const Slice& slice : incoming) {
        if (!std::ranges::binary_search(candidates, identity(slice)))
            known.push_back(slice);
    }
}

void renumberFlowPoints(FlatVector<FlowPoint>& points, std::span<const std::optional<TrackId>> tracks)
{
    std::uint32_t next = 0;
    if (std::ranges::all_of(tracks,
                            [&](std::optional<TrackId> track) { return track == static_cast<TrackId>(next++); }))
        return;
    std::size_t kept = 0;
    for (FlowPoint point : points) {
        if (const std::optional<TrackId> track = tracks[point.track]) {
            point.track = static_cast<std::uint32_t>(*track) & 0xffffffU;
            points[kept++] = point;
        }
    }
    points.resize(kept);
}

void moveThreads(TraceContent& content, RankBuilder& builder, bool mayRepeat)
{
    std::vector<std::optional<TrackId>> tracks;
    for (TraceThread& thread : content.threads) {
        tracks.push_back(thread.isWanted ? std::optional(builder.track(thread.info)) : std::nullopt);
        if (!thread.isWanted || thread.slices.empty())
            continue;
        Track& track = builder.rank().tracks[indexOf(*tracks.back())];
        track.kind = thread.kind;
        if (track.slices.empty())
            track.slices = std::move(thread.slices);
        else if (mayRepeat)
            appendNewSlices(track.slices, thread.slices, builder.rank());
        else
            track.slices.append(thread.slices);
        thread.slices = {};
    }

    renumberFlowPoints(content.flowPoints, tracks);
    if (builder.flowPoints().empty())
        builder.flowPoints() = std::move(content.flowPoints);
    else
        builder.flowPoints().append(content.flowPoints);
}

void moveSeries(TraceContent& content, const TraceNames& names, RankBuilder& builder, bool areHardwareCounters)
{
    for (TraceSeries& series : content.series) {
        TrackInfo info = names.processOf(series.pid);
        info.collapsed = areHardwareCounters;
        info.name = series.key == "value" ? series.eventName : series.eventName + " (" + series.key + ")";
        Counter& counter = builder.rank().counters[indexOf(builder.counter(info, CounterUnit::Plain, false))];
        counter.eventName = series.eventName;
        counter.key = series.key;
        if (counter.samples.empty())
            counter.samples = std::move(series.samples);
        else
            counter.samples.append(series.samples);
    }
}

/// Memory events carry no thread, so in an export of several ranks only those of wanted instants are this rank's.
void keepOwnMemoryEvents(TraceContent& content, const Rank& rank)
{
    std::vector<TimeNs> times;
    for (const TraceThread& thread : content.threads) {
        for (const Slice& slice : thread.isWanted ? std::span<const Slice>(thread.slices) : std::span<const Slice>()) {
            if (rank.role(slice) == Role::Instant)
                times.push_back(slice.startNs);
        }
    }
    std::ranges::sort(times);
    const auto isForeign = [&](const MemoryEvent& event) { return !std::ranges::binary_search(times, event.timeNs); };
    content.memory.resize(content.memory.size() - std::ranges::remove_if(content.memory, isForeign).size());
}

void assemble(TraceContent& content, const Envelope& envelope, RankBuilder& builder, const Job& job)
{
    Rank& rank = builder.rank();
    const TraceNames names(content);
    names.apply(content);
    declareFlowKinds(builder);
    readRunFacts(envelope, content, builder);

    const bool isExport = envelope.values().contains("stepscope");
    bool isAscend = false;
    if (isExport) {
        applyExportDialect(content, builder);
        keepOwnMemoryEvents(content, rank);
    } else if (contains(builder.currentFile().filename().string(), "timeline_display")) {
        applyDisplayDialect(content, builder);
    } else {
        isAscend = applyAscendDialect(content, builder);
        addMarkedSteps(content, builder);
    }
    if (rank.format == "chrome" && (isAscend || content.isKineto))
        rank.format = isAscend ? "ascend" : "kineto";

    moveThreads(content, builder, isAscend);
    moveSeries(content, names, builder, isAscend);
    if (isAscend)
        markSubTasksAcrossFiles(content, builder);
    addMemoryEvents(content.memory, builder, !isExport, job);
}

} // namespace
} // namespace stepscope::chrome

namespace stepscope {

Result<> importChromeTrace(const std::filesystem::path& path, RankBuilder& builder, const Job& job,
                           const ChromeOptions& options)
{
    Checkpoints checkpoints;
    const auto text = openText(path, {.encoding = job.encoding(), .record = &checkpoints});
    if (!text)
        return failure(text.error());
    ByteSource& source = *text->source;
    builder.setCurrentFile(path);
    std::vector<ArgsSource>& sources = builder.rank().args.sources;
    std::error_code ignored;
    sources.push_back({.kind = ArgsSource::Kind::TraceFile,
                       .path = pathText(std::filesystem::absolute(path, ignored)),
                       .encoding = text->encoding,
                       .stamp = source.file().stamp()});

    constexpr std::int64_t kLargeBytes = 150 << 20;
    constexpr std::int64_t kUsualInflation = 15;
    const bool isLarge = sources.back().stamp.sizeBytes > kLargeBytes / (source.isDirect() ? 1 : kUsualInflation);
    chrome::TraceCollector collector(builder, sources.size() - 1, isLarge);
    Message fault;
    const chrome::Envelope envelope = chrome::readTrace(source, collector, options, job, fault);
    sources.back().checkpoints = std::move(checkpoints);
    if (fault.empty() && envelope.place() == chrome::Envelope::Place::Start)
        return failure(path, msg("It is empty."));
    if (!envelope.sawEvents())
        return failure(path, fault.empty() ? msg("It is no Chrome trace: it has no \"traceEvents\" array.") : fault);

    chrome::TraceContent content = collector.finish(job);
    if (content.threads.empty() && content.series.empty()) {
        const bool isWhole = envelope.place() == chrome::Envelope::Place::Closed;
        return failure(path, !fault.empty() ? fault
                             : isWhole      ? msg("The trace holds no events that can be shown.")
                                            : msg("The trace is cut short or damaged before its first event."));
    }
    chrome::reportEnding(envelope, fault, collector.problems(), builder);
    if (job.encoding().empty() && !text->encoding.starts_with("UTF-"))
        builder.diagnostics().warn(
            "not-utf8", path,
            msg("It is not UTF-8, and is read as %1. If that is wrong, name its encoding with --encoding.",
                text->encoding));
    chrome::assemble(content, envelope, builder, job);
    return {};
}

} // namespace stepscope
