#include "tests/support/Traces.h"

#include "core/args/ArgsReader.h"
#include "core/base/Text.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "tests/support/ScratchFolder.h"

#include <fmt/format.h>

namespace stepscope::test {
namespace {

std::filesystem::path nextScratchFile(std::string_view bytes)
{
    static const ScratchFolder folder;
    static int count = 0;
    return folder.write(fmt::format("trace-{}.json", ++count), bytes);
}

std::string linkArgument(int link)
{
    return link == 0 ? "" : fmt::format(R"("correlation": {})", link);
}

} // namespace

KinetoTrace& KinetoTrace::slice(std::string_view category, std::string_view name, int pid, int tid, double start,
                                double duration, std::string_view args)
{
    return raw(fmt::format(
        R"({{"ph": "X", "cat": "{}", "name": {}, "pid": {}, "tid": {}, "ts": {:.3f}, "dur": {:.3f}, "args": {{{}}}}})",
        category, jsonString(name), pid, tid, start, duration, args));
}

KinetoTrace& KinetoTrace::step(int number, double start, double duration)
{
    return annotation(fmt::format("ProfilerStep#{}", number), start, duration);
}

KinetoTrace& KinetoTrace::op(std::string_view name, double start, double duration, int thread, std::string_view args)
{
    return slice("cpu_op", name, 100, thread, start, duration, args);
}

KinetoTrace& KinetoTrace::annotation(std::string_view name, double start, double duration)
{
    return slice("user_annotation", name, 100, 1, start, duration);
}

KinetoTrace& KinetoTrace::call(std::string_view name, double start, double duration, int link, int thread)
{
    return slice("cuda_runtime", name, 100, thread, start, duration, linkArgument(link));
}

KinetoTrace& KinetoTrace::kernel(std::string_view name, double start, double duration, int link, int stream)
{
    return slice("kernel", name, 0, stream, start, duration, linkArgument(link));
}

KinetoTrace& KinetoTrace::launched(std::string_view name, double launchStart, double start, double duration, int stream,
                                   int thread)
{
    ++m_link;
    return call("cudaLaunchKernel", launchStart, 1, m_link, thread).kernel(name, start, duration, m_link, stream);
}

KinetoTrace& KinetoTrace::raw(std::string_view event)
{
    m_events.emplace_back(event);
    return *this;
}

std::string KinetoTrace::json() const
{
    return fmt::format(R"({{"schemaVersion": 1, "distributedInfo": {{"rank": {}}}, "traceEvents": [{}]}})", m_rank,
                       fmt::join(m_events, ",\n"));
}

RankPtr KinetoTrace::rank() const
{
    return importTrace(json(), {}, m_rank);
}

Result<RankPtr> importTraceFile(const std::filesystem::path& path, const ChromeOptions& options, int rank)
{
    try {
        RankBuilder builder(rank, "chrome");
        return importChromeTrace(path, builder, {}, options).map([&] { return finishRank(builder); });
    } catch (const LimitExceeded& limit) {
        return failure(limit.error);
    }
}

RankPtr importTrace(std::string_view text, const ChromeOptions& options, int rank)
{
    const auto imported = importTraceFile(nextScratchFile(text), options, rank);
    if (!imported)
        qFatal("%s", imported.error().text().c_str());
    return *imported;
}

RankSet simulatedRanks(const SampleFaults& faults)
{
    std::vector<RankPtr> ranks;
    for (int number = 0; number < kSampleRanks; ++number) {
        RankBuilder builder(number, "synthetic");
        addSampleTraining(builder, faults);
        ranks.push_back(finishRank(builder));
    }
    return RankSet(ranks);
}

SliceId sliceNamed(const Rank& rank, std::string_view name)
{
    for (const Track& track : rank.tracks) {
        for (const Slice& slice : track.slices) {
            if (!track.isDerived() && rank.name(slice) == name)
                return track.idOf(slice);
        }
    }
    qFatal("There is no slice %s.", std::string(name).c_str());
}

std::string argumentsOf(const Rank& rank, std::string_view name)
{
    const auto json = ArgsReader(rank).json(rank.slice(sliceNamed(rank, name)).args);
    return json ? *json : json.error().cause.text();
}

std::string lanesOf(const Rank& rank)
{
    std::vector<std::string> parts;
    for (const Track& track : rank.tracks) {
        for (const Slice& slice : track.isDerived() ? std::span<const Slice>() : track.slices)
            parts.push_back(fmt::format("{}:{}[{},{})", slice.lane, rank.name(slice), slice.startNs, slice.endNs()));
    }
    return fmt::format("{}", fmt::join(parts, " "));
}

std::string codesOf(const std::vector<Diagnostic>& diagnostics)
{
    std::vector<std::string> codes;
    codes.reserve(diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics)
        codes.push_back(fmt::format("{}*{}", diagnostic.code, diagnostic.count));
    std::ranges::sort(codes);
    return fmt::format("{}", fmt::join(codes, " "));
}

std::string contentsOf(const Rank& rank)
{
    std::string text;
    ArgsReader reader(rank);
    const auto place = [&](SliceId id) {
        return id == SliceId::None
                   ? "none"
                   : fmt::format("{}#{}", rank.trackOf(id).info.name, rank.trackOf(id).indexOfSlice(id));
    };
    for (const Track& track : rank.tracks) {
        text += fmt::format("track {} / {} {}\n", track.info.process, track.info.name, sideKey(track.info.side));
        for (const Slice& slice : track.slices) {
            const Label& label = rank.label(slice);
            text += fmt::format("  {} {} {} {} {} [{},{}) lane {} {} {} from {} {}\n", rank.text(label.name),
                                rank.text(label.category), rank.text(label.type), rank.text(label.scope),
                                roleKey(label.role), slice.startNs, slice.endNs(), slice.lane,
                                rank.text(rank.detail(slice).inputShapes), rank.detail(slice).bytes,
                                place(slice.launcher), reader.json(slice.args).value_or("unreadable"));
        }
    }
    std::vector<std::string> lines;
    for (const Flow& flow : rank.flows)
        lines.push_back(fmt::format("flow {} {} {} -> {} {} {}\n", rank.text(rank.label(flow.label).category),
                                    place(flow.from), flow.fromNs, place(flow.to), flow.toNs, flow.recorded));
    for (const Counter& counter : rank.counters) {
        for (const Sample& sample : counter.samples)
            lines.push_back(fmt::format("sample {} {} {}\n", counter.info.name, sample.timeNs, sample.value));
    }
    for (const Step& step : rank.steps)
        lines.push_back(fmt::format("step {} [{},{})\n", step.number, step.range.startNs, step.range.endNs));
    std::ranges::sort(lines);
    return text + fmt::format("{}", fmt::join(lines, ""));
}

} // namespace stepscope::test
