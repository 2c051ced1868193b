#include "core/export/RankExport.h"

#include "core/args/ArgsReader.h"
#include "core/base/AdaptiveSort.h"
#include "core/base/Text.h"
#include "core/export/ExportFields.h"
#include "core/export/ExportedSlices.h"
#include "core/io/Decimal.h"
#include "core/model/LaunchQueue.h"

#include <queue>

namespace stepscope {
namespace {

/// For each slice, the first thread on which it nests properly or follows the others.
std::vector<std::uint32_t> threadsWithoutOverlap(const Track& track)
{
    constexpr std::size_t kMostTried = 8;
    std::vector<std::uint32_t> result;
    std::vector<std::vector<TimeNs>> openEnds;
    // Threads past the first few are reused only when they are empty, which keeps the cost linear.
    std::priority_queue<std::pair<TimeNs, std::size_t>, std::vector<std::pair<TimeNs, std::size_t>>, std::greater<>>
        later;
    for (const Slice& slice : track.slices) {
        std::size_t thread = 0;
        for (; thread < kMostTried; ++thread) {
            openEnds.resize(std::max(openEnds.size(), thread + 1));
            std::vector<TimeNs>& ends = openEnds[thread];
            while (!ends.empty() && ends.back() <= slice.startNs)
                ends.pop_back();
            if (ends.empty() || ends.back() >= slice.endNs()) {
                ends.push_back(slice.endNs());
                break;
            }
        }
        if (thread == kMostTried) {
            thread += later.size();
            if (!later.empty() && later.top().first <= slice.startNs) {
                thread = later.top().second;
                later.pop();
            }
            later.emplace(slice.endNs(), thread);
        }
        result.push_back(static_cast<std::uint32_t>(thread));
    }
    return result;
}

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
        if (auto written = writeSlices(job); !written)
            return written;
        writeFlows();
        for (const Counter& counter : m_rank.counters) {
            if (&counter != launchQueueOf(m_rank)) // It is derived again.
                writeCounter(counter);
        }
        return {};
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

    std::string& beginEvent(std::string_view phaseFields, std::string_view ids, TimeNs timeNs)
    {
        std::string& out = m_stream.next();
        out.append("{\"ph\":").append(phaseFields).append(",").append(ids).append(",\"ts\":");
        appendMicroseconds(out, saturatingAdd(timeNs, m_shiftNs));
        return out;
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
        constexpr std::size_t kBatchSlices = 1 << 15;
        const FlatVector<Pending> pending = selectSlices(job);
        job.expect(std::ssize(pending) * static_cast<std::int64_t>(sizeof(Slice)));
        ArgsReader reader(m_rank);
        m_labels.resize(m_rank.labels.size());
        for (std::size_t first = 0; first < pending.size() && !m_stream.failed(); first += kBatchSlices) {
            const auto batch = std::span(pending).subspan(first, std::min(kBatchSlices, pending.size() - first));
            std::vector<ArgsRef> refs;
            std::ranges::transform(batch, std::back_inserter(refs),
                                   [&](const Pending& item) { return m_rank.slice(item.id).args; });
            const auto args = reader.jsonOfAll(refs, job);
            if (!args)
                return failure(args.error());
            for (std::size_t i = 0; i < batch.size(); ++i)
                writeSlice(batch[i], (*args)[i]);
            job.advance(std::ssize(batch) * static_cast<std::int64_t>(sizeof(Slice)));
        }
        return {};
    }

    void writeSlice(const Pending& item, std::string_view args)
    {
        const Slice& slice = m_rank.slice(item.id);
        const bool isInstant = m_rank.role(slice) == Role::Instant;
        std::string& out =
            beginEvent(isInstant ? R"("i","s":"t")" : R"("X")", threadOf(item.track, item.id), slice.startNs);
        if (!isInstant)
            appendMicroseconds(out += ",\"dur\":", slice.durationNs);
        std::string& label = m_labels[indexOf(slice.label)];
        if (label.empty())
            label = labelFields(m_rank, m_rank.label(slice));
        out.append(",").append(label);
        if (slice.detail != DetailId::None)
            out.append(",\"x-detail\":").append(detailJson(m_rank, m_rank.detail(slice)));
        if (slice.link != 0)
            out.append(",\"x-link\":").append(fmt::format_int(slice.link).c_str());
        out.append(",\"args\":").append(args).append("}");
        m_stream.counts.slices += isInstant ? 0 : 1;
    }

    void writeFlows()
    {
        for (const Flow& flow : m_rank.flows) {
            const auto isThere = [&](SliceId id) { return m_slices.has(m_rank.trackOf(id), m_rank.slice(id)); };
            if (!flow.recorded || !isThere(flow.from) || !isThere(flow.to))
                continue;
            // The low half of an id tells Stepscope which of several slices with one start is meant.
            const Label& label = m_rank.label(flow.label);
            const auto id = static_cast<std::uint64_t>(++m_stream.counts.flows) << 32 | m_rank.slice(flow.from).link;
            const std::string rest =
                fmt::format(R"(,"name":{},"cat":{},"id":"{}"}})", jsonString(m_rank.text(label.name)),
                            jsonString(m_rank.text(label.category)), id);
            beginEvent(R"("s")", threadOf(m_rank.trackIdOf(flow.from), flow.from), flow.fromNs) += rest;
            beginEvent(R"("f","bp":"e")", threadOf(m_rank.trackIdOf(flow.to), flow.to), flow.toNs) += rest;
        }
    }

    void writeCounter(const Counter& counter)
    {
        const TimeRange window = m_options.scope.window(m_rank).united(m_options.scope.hostWindow(m_rank));
        const std::size_t first = counter.firstFrom(window.startNs);
        const std::size_t last = counter.firstFrom(window.endNs);
        if (first == last)
            return;
        const std::string event =
            counter.eventName.empty() && counter.key.empty() ? counter.info.name : counter.eventName;
        const std::string key = counter.eventName.empty() && counter.key.empty() ? "value" : counter.key;
        const std::string ids = fmt::format(R"("pid":{},"tid":0)", processOf(counter.info));
        m_stream.metadata("stepscope_counter", ids,
                          counterArguments(m_rank, counter).text("event", event).text("key", key));
        const std::string fields = fmt::format(R"(,"name":{},"args":{{{}:)", jsonString(event), jsonString(key));
        for (const Sample& sample : std::span(counter.samples).subspan(first, last - first))
            fmt::format_to(std::back_inserter(beginEvent(R"("C")", ids, sample.timeNs)), "{}{}}}}}", fields,
                           sample.value);
        m_stream.counts.samples += static_cast<std::int64_t>(last - first);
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
            std::string& out = beginEvent(note.range.empty() ? R"("i","s":"g")" : R"("X")", ids, note.range.startNs);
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
    std::vector<std::string> m_labels;
    std::map<std::string, int> m_processes;
};

} // namespace

Result<> exportRank(const Rank& rank, const ExportOptions& options, TimeNs shiftNs, bool namesRank, EventStream& stream,
                    const Job& job)
{
    return RankExporter(rank, options, shiftNs, namesRank, stream, job).write(job);
}

} // namespace stepscope
