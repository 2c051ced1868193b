#include "core/export/RankExport.h"

#include "core/base/AdaptiveSort.h"
#include "core/base/Text.h"
#include "core/export/ExportFields.h"
#include "core/export/ExportedSlices.h"
#include "core/export/SeparateOverlaps.h"
#include "core/export/SliceWriter.h"
#include "core/import/exported/ExportDialect.h"
#include "core/io/Decimal.h"
#include "core/model/LaunchQueue.h"

#include <deque>

namespace stepscope {
namespace {

class RankExporter {
public:
    RankExporter(const Rank& rank, const ExportOptions& options, TimeNs shiftNs, bool namesRank, EventStream& stream,
                 const Job& job)
        : m_rank(rank), m_options(options), m_shiftNs(shiftNs), m_namesRank(namesRank), m_stream(stream),
          m_slices(rank, options.scope, job), m_tracks(rank.tracks.size())
    {
    }

    Result<> write(const Job& job)
    {
        const std::string ids = fmt::format(R"("pid":{},"tid":0)", m_stream.processCount + 1);
        m_stream.metadata(
            "stepscope_rank", ids,
            rankArguments(m_rank).number("base_time_ns", m_shiftNs == 0 ? m_rank.baseTimeNs : std::nullopt));
        for (const Step& step : m_rank.steps) {
            if (m_options.scope.hasStep(m_rank, step))
                m_stream.metadata("stepscope_step", ids, stepArguments(m_rank, step, m_shiftNs));
        }
        writeNotes();
        Result<> written = writeSlices(job).and_then([this] { return writeFlows(); });
        for (const Counter& counter : m_rank.counters) {
            if (written && &counter != launchQueueOf(m_rank)) // It is derived again.
                written = writeCounter(counter);
        }
        return written;
    }

private:
    struct TrackThreads {
        std::vector<std::string> threads;         ///< `"pid":1,"tid":2`.
        std::vector<std::uint32_t> threadOfSlice; ///< Empty where all are on the first.
    };
    struct Pending {
        ArgsRef order;
        SliceId id;
        TrackId track;
    };

    int processOf(const TrackInfo& info)
    {
        const auto [process, isNew] = m_processes.try_emplace(info.process, m_stream.processCount + 1);
        if (isNew) {
            const std::string ids = fmt::format(R"("pid":{},"tid":0)", ++m_stream.processCount);
            const std::string name =
                m_namesRank ? fmt::format("Rank {}: {}", m_rank.number, info.process) : info.process;
            m_stream.metadata("process_name", ids, JsonObject().text("name", name));
            m_stream.metadata("process_sort_index", ids, JsonObject().number("sort_index", process->second));
        }
        return process->second;
    }

    std::string addThread(const TrackInfo& info, std::size_t overlap, bool isNotes)
    {
        const int pid = processOf(info);
        std::string ids = fmt::format(R"("pid":{},"tid":{})", pid, ++m_stream.threadCount);
        const std::string name = overlap == 0 ? info.name : fmt::format("{} (overlap {})", info.name, overlap);
        m_stream.metadata("thread_name", ids, JsonObject().text("name", name));
        m_stream.metadata("thread_sort_index", ids, JsonObject().number("sort_index", m_stream.threadCount));
        m_stream.metadata("stepscope_track", ids, trackArguments(m_rank, info).flag("notes", isNotes));
        return ids;
    }

    [[nodiscard]] const std::string& threadOf(TrackId track, SliceId id) const
    {
        const TrackThreads& ofTrack = m_tracks[indexOf(track)];
        return ofTrack
            .threads[ofTrack.threadOfSlice.empty() ? 0 : ofTrack.threadOfSlice[m_rank.track(track).indexOfSlice(id)]];
    }

    void beginEvent(std::string& out, std::string_view phaseFields, std::string_view ids, TimeNs timeNs) const
    {
        out.append(EventStream::kBetweenEvents).append("{\"ph\":").append(phaseFields) += ',';
        out.append(ids).append(",\"ts\":");
        appendMicroseconds(out, saturatingAdd(timeNs, m_shiftNs));
    }

    /// In the order of their arguments in the source, so that a gzip source is inflated once.
    FlatVector<Pending> selectSlices(const Job& job)
    {
        FlatVector<Pending> pending;
        for (const Track& track : m_rank.tracks) {
            const auto id = static_cast<TrackId>(&track - m_rank.tracks.data());
            const std::size_t before = pending.size();
            const Slice* previous = nullptr;
            for (const Slice& slice : track.slices) {
                job.check();
                if (!m_slices.has(track, slice))
                    continue;
                // Of two slices with one range, the earlier in the file is the outer.
                const bool isTwin = previous != nullptr && previous->range() == slice.range();
                pending.push_back(
                    {isTwin ? std::max(pending.back().order, slice.args) : slice.args, track.idOf(slice), id});
                previous = &slice;
                m_stream.counts.slices += m_rank.role(slice) == Role::Instant ? 0 : 1;
            }
            if (pending.size() == before)
                continue;
            TrackThreads& ofTrack = m_tracks[indexOf(id)];
            if (m_options.separateOverlaps)
                ofTrack.threadOfSlice = threadsWithoutOverlap(track);
            const std::size_t last = ofTrack.threadOfSlice.empty() ? 0 : std::ranges::max(ofTrack.threadOfSlice);
            for (std::size_t overlap = 0; overlap <= last; ++overlap)
                ofTrack.threads.push_back(addThread(track.info, overlap, track.kind == TrackKind::Notes));
        }
        adaptiveSort<Pending>(pending, [](const Pending& a, const Pending& b) { return a.order < b.order; }, job);
        return pending;
    }

    Result<> writeSlices(const Job& job)
    {
        const FlatVector<Pending> pending = selectSlices(job);
        job.expect(std::ssize(pending) * static_cast<std::int64_t>(sizeof(Slice)));
        std::deque<SliceWriter> writers;
        while (writers.size() < EventStream::kMostWorkers)
            writers.emplace_back(m_rank);
        const auto batch = [&](std::string& out, std::size_t first, std::size_t last, std::size_t worker) -> Result<> {
            for (const Pending& item : std::span(pending).subspan(first, last - first)) {
                if (auto written = writeSlice(out, item, writers[worker]); !written)
                    return written;
            }
            job.advance(static_cast<std::int64_t>((last - first) * sizeof(Slice)));
            return {};
        };
        return m_stream.writeMany(pending.size(), batch);
    }

    Result<> writeSlice(std::string& out, const Pending& item, SliceWriter& writer) const
    {
        const Track& track = m_rank.track(item.track);
        const Slice& slice = track.slices[track.indexOfSlice(item.id)];
        const bool isInstant = m_rank.role(slice) == Role::Instant;
        beginEvent(out, isInstant ? R"("i","s":"t")" : R"("X")", threadOf(item.track, item.id), slice.startNs);
        if (!isInstant)
            appendMicroseconds(out += ",\"dur\":", slice.durationNs);
        return writer.finishEvent(out, slice);
    }

    Result<> writeFlows()
    {
        const auto isThere = [&](SliceId id) { return m_slices.has(id); };
        std::map<LabelId, std::string> fields;
        for (const Flow& flow : m_rank.flows) {
            if (!flow.recorded || !isThere(flow.from) || !isThere(flow.to))
                continue;
            ++m_stream.counts.flows;
            if (const auto [entry, isNew] = fields.try_emplace(flow.label); isNew)
                entry->second = flowFields(m_rank.text(m_rank.label(flow.label).name),
                                           m_rank.text(m_rank.label(flow.label).category));
        }
        const std::string fieldsOfLinks = flowFields("launch", chrome::kExportedLinkCategory);
        const std::uint64_t firstNumber = m_stream.flowCount + 1;
        m_stream.flowCount += m_rank.flows.size();
        const auto batch = [&](std::string& out, std::size_t first, std::size_t last, std::size_t /*worker*/) {
            for (std::size_t index = first; index < last; ++index) {
                if (const Flow& flow = m_rank.flows[index]; isThere(flow.from) && isThere(flow.to))
                    writeFlow(out, flow, flow.recorded ? fields.at(flow.label) : fieldsOfLinks, firstNumber + index);
            }
            return Result<>();
        };
        return m_stream.writeMany(m_rank.flows.size(), batch);
    }

    void writeFlow(std::string& out, const Flow& flow, std::string_view fields, std::uint64_t number) const
    {
        // The low half of an id tells Stepscope which of several slices with one start is meant. Perfetto reads an id
        // in quotes as hexadecimal.
        fmt::memory_buffer id;
        fmt::format_to(fmt::appender(id), R"(,"id":"{:#x}"}})", number << 32 | m_rank.slice(flow.from).link);
        beginEvent(out, R"("s")", threadOf(m_rank.trackIdOf(flow.from), flow.from), flow.fromNs);
        out.append(fields).append(id.data(), id.size());
        beginEvent(out, R"("f","bp":"e")", threadOf(m_rank.trackIdOf(flow.to), flow.to), flow.toNs);
        out.append(fields).append(id.data(), id.size());
    }

    Result<> writeCounter(const Counter& counter)
    {
        const TimeRange window = m_options.scope.window(m_rank).united(m_options.scope.hostWindow(m_rank));
        const std::size_t first = counter.firstFrom(window.startNs);
        const std::size_t last = counter.firstFrom(window.endNs);
        if (first == last)
            return {};
        const std::string event =
            counter.eventName.empty() && counter.key.empty() ? counter.info.name : counter.eventName;
        const std::string key = counter.eventName.empty() && counter.key.empty() ? "value" : counter.key;
        const std::string ids = fmt::format(R"("pid":{},"tid":0)", processOf(counter.info));
        m_stream.metadata("stepscope_counter", ids,
                          counterArguments(m_rank, counter).text("event", event).text("key", key));
        const std::string fields = fmt::format(R"(,"name":{},"args":{{{}:)", jsonString(event), jsonString(key));
        m_stream.counts.samples += static_cast<std::int64_t>(last - first);
        const auto batch = [&](std::string& out, std::size_t from, std::size_t to, std::size_t /*worker*/) {
            for (const Sample& sample : std::span(counter.samples).subspan(first + from, to - from)) {
                beginEvent(out, R"("C")", ids, sample.timeNs);
                out.append(fields).append(fmt::to_string(sample.value)).append("}}");
            }
            return Result<>();
        };
        return m_stream.writeMany(last - first, batch);
    }

    void writeNotes()
    {
        const TimeRange window = m_options.scope.window(m_rank);
        std::string ids;
        for (const ExportNote& note : m_options.notes) {
            if (note.rank != m_rank.number || note.range.startNs > window.endNs || note.range.endNs < window.startNs)
                continue;
            if (ids.empty())
                ids = addThread({.process = "Notes", .name = "Notes"}, 0, true);
            std::string& out = m_stream.text();
            beginEvent(out, note.range.empty() ? R"("i","s":"g")" : R"("X")", ids, note.range.startNs);
            if (!note.range.empty())
                appendMicroseconds(out += ",\"dur\":", note.range.durationNs());
            out += fmt::format(R"(,"name":{},"cat":"note","x-label":["summary"],"args":{}}})", jsonString(note.name),
                               JsonObject().text("text", note.text).json());
        }
    }

    const Rank& m_rank;
    const ExportOptions& m_options;
    TimeNs m_shiftNs;
    bool m_namesRank;
    EventStream& m_stream;
    ExportedSlices m_slices;
    std::vector<TrackThreads> m_tracks;
    std::map<std::string, int> m_processes;
};

} // namespace

Result<> exportRank(const Rank& rank, const ExportOptions& options, TimeNs shiftNs, bool namesRank, EventStream& stream,
                    const Job& job)
{
    return RankExporter(rank, options, shiftNs, namesRank, stream, job).write(job);
}

} // namespace stepscope
