#include "core/analysis/efficiency/CostedCalls.h"

#include "core/analysis/efficiency/CallModeller.h"
#include "core/base/AdaptiveSort.h"
#include "core/base/Hash.h"

namespace stepscope {
namespace {

using vocabulary::Precision;

constexpr double kNsInSecond = 1e9;
constexpr std::uint32_t kNoTask = UINT32_MAX;

void gatherTasks(CostedCalls& costed, const Rank& rank, const Scope& scope, Origins& origins, const Job& job)
{
    const TimeRange window = scope.window(rank);
    tsl::robin_map<std::pair<SliceId, SliceId>, std::uint32_t, PairHash> callOfOperator;
    for (const Track& track : rank.tracks) {
        for (std::size_t index = 0; track.hasDeviceWork() && index < track.slices.size(); ++index) {
            job.check();
            const Slice& slice = track.slices[index];
            if (!isDeviceWork(rank.role(slice)))
                continue;
            const bool isInScope = scope.hasTrack(rank, track) && scope.hasSlice(rank, track, slice);
            if (!isInScope && window.intersected(slice.range()).empty())
                continue;
            const Origin origin = origins.of(track, slice);
            if (origin.link == Origin::Link::BeforeRecording) {
                costed.beforeRecordingNs = saturatingAdd(costed.beforeRecordingNs, isInScope ? slice.durationNs : 0);
                continue;
            }
            if (isInScope)
                costed.caveats.add(origin, slice.durationNs);
            auto call = static_cast<std::uint32_t>(costed.calls.size());
            if (origin.whole != SliceId::None && rank.role(slice) == Role::Kernel)
                call = callOfOperator.try_emplace({origin.whole, origin.replay}, call).first->second;
            if (call == costed.calls.size())
                costed.calls.push_back(
                    {.step = rank.stepOf(track, slice), .origin = origin, .kernel = track.idAt(index)});
            // An operator with no class of its own takes that of its longest kernel.
            if (CostedCall& known = costed.calls[call]; slice.durationNs > rank.slice(known.kernel).durationNs) {
                known.kernel = track.idAt(index);
                known.origin = origin;
            }
            costed.calls[call].isInScope |= isInScope;
            costed.tasks.push_back({slice.range(), track.idAt(index), call});
        }
    }
    adaptiveSort<CostedTask>(
        costed.tasks, [](const CostedTask& a, const CostedTask& b) { return a.range.startNs < b.range.startNs; }, job);
}

/// Calls with one signature have one kind, so that shapes are parsed once for all of them.
std::uint64_t signatureOf(const Rank& rank, const CostedCall& call, const std::vector<const Slice*>& tasks)
{
    std::uint64_t hash = hashOf(call.origin.link, call.origin.workClass);
    if (call.origin.whole != SliceId::None)
        hash = hashOf(hash, rank.slice(call.origin.whole).label, rank.slice(call.origin.whole).detail);
    for (const Slice* task : tasks) {
        const Detail& detail = rank.detail(*task);
        hash = hashOf(hash, task->label, detail.inputShapes, detail.inputTypes, detail.attributes,
                      detail.metrics[metricNamed("flops")].value_or(0));
    }
    return hash;
}

void classifyCalls(CostedCalls& costed, const Rank& rank, const Origins& origins, const Job& job)
{
    // Each call's tasks, as a list in the order of their starts.
    std::vector<std::uint32_t> firsts(costed.calls.size(), kNoTask);
    std::vector<std::uint32_t> nexts(costed.tasks.size());
    for (auto task = static_cast<std::uint32_t>(costed.tasks.size()); task-- > 0;)
        nexts[task] = std::exchange(firsts[costed.tasks[task].call], task);

    tsl::robin_map<std::uint64_t, std::uint32_t> kindOfSignature;
    std::map<std::tuple<std::string, std::string, WorkClass, std::string_view, double, double>, std::uint32_t>
        kindOfRow;
    std::vector<const Slice*> tasks;
    for (std::size_t index = 0; index < costed.calls.size(); ++index) {
        job.check();
        CostedCall& call = costed.calls[index];
        tasks.clear();
        TimeNs endNs = -kMaxTimeNs;
        for (std::uint32_t task = firsts[index]; task != kNoTask; task = nexts[task]) {
            const TimeRange range = costed.tasks[task].range;
            call.timeNs += std::max<TimeNs>(0, range.endNs - std::max(range.startNs, endNs));
            endNs = std::max(endNs, range.endNs);
            tasks.push_back(&rank.slice(costed.tasks[task].slice));
        }
        const auto [known, isNew] = kindOfSignature.try_emplace(signatureOf(rank, call, tasks));
        if (isNew) {
            CallKind kind = modelCall(rank, origins, call, tasks);
            const auto [row, isNewRow] = kindOfRow.try_emplace({kind.name, kind.inputShapes, kind.workClass,
                                                                kind.type.name, kind.cost ? kind.cost->flops : -1,
                                                                kind.cost ? kind.cost->bytes.value_or(-1) : -1},
                                                               costed.kinds.size());
            if (isNewRow)
                costed.kinds.push_back(std::move(kind));
            known.value() = row->second;
        }
        call.kind = known->second;
    }
}

void addUpCalls(CostedCalls& costed)
{
    for (const CostedCall& call : costed.calls) {
        if (!call.isInScope)
            continue;
        CallKind& kind = costed.kinds[call.kind];
        ++kind.count;
        kind.totalNs = saturatingAdd(kind.totalNs, call.timeNs);
        if (call.timeNs > kind.longestNs) {
            kind.longestNs = call.timeNs;
            kind.origin = call.origin;
            kind.kernel = call.kernel;
        }
    }
}

double meanSecondsOf(const CallKind& kind)
{
    return static_cast<double>(kind.totalNs) / static_cast<double>(kind.count) / kNsInSecond;
}

/// No chip comes within a factor of ten of these rates, so the shapes cannot be those of the work.
void dropAbsurdModel(CallKind& kind)
{
    constexpr double kMostFlopsPerSecond = 2e17;
    constexpr double kMostBytesPerSecond = 3e14;
    constexpr double kMostFlops = 1e18;
    if (!kind.cost)
        return;
    const double seconds = kind.count > 0 ? meanSecondsOf(kind) : 1;
    if (kind.cost->flops > std::min(kMostFlops, kMostFlopsPerSecond * seconds) ||
        kind.cost->bytes > kMostBytesPerSecond * std::min(seconds, 1000.0)) {
        kind.cost.reset();
        kind.unmodelled = Unmodelled::UnfitShapes;
    }
}

/// Among the calls whose data no cache can hold.
std::optional<double> fastestBytesPerSecond(const std::vector<CallKind>& kinds)
{
    constexpr double kBeyondCaches = 1e9;
    std::optional<double> fastest;
    for (const CallKind& kind : kinds) {
        if (kind.totalNs > 0 && kind.cost && kind.cost->bytes > kBeyondCaches)
            fastest = std::max(fastest.value_or(0), *kind.cost->bytes / meanSecondsOf(kind));
    }
    return fastest;
}

void setLimit(CallKind& kind, const Peaks& peaks)
{
    if (!kind.cost)
        return;
    if (isMatrixWork(kind.workClass)) {
        // Not every kernel's name tells that it runs in TF32, but its rate does.
        const bool beatsFp32 = kind.totalNs > 0 && peaks.of(Precision::Fp32) &&
                               kind.cost->flops / meanSecondsOf(kind) > peaks.of(Precision::Fp32);
        if (kind.type.precision == Precision::Fp32 && beatsFp32 && peaks.of(Precision::Tf32))
            kind.type = vocabulary::dataTypeNamed("tf32");
        kind.peakFlopsPerSecond = peaks.of(kind.type.precision);
        if (!kind.peakFlopsPerSecond)
            return;
    } else if (!kind.cost->bytes) {
        return;
    }
    if (!peaks.bytesPerSecond)
        return;
    const double computeSeconds = kind.peakFlopsPerSecond ? kind.cost->flops / *kind.peakFlopsPerSecond : 0;
    const double memorySeconds = kind.cost->bytes.value_or(0) / *peaks.bytesPerSecond;
    kind.limitNs = std::max(computeSeconds, memorySeconds) * kNsInSecond;
    kind.isComputeBound = computeSeconds > memorySeconds;
}

} // namespace

std::optional<double> CallKind::shareOfLimit() const
{
    return limitNs && totalNs > 0 ? std::optional(*limitNs / (meanSecondsOf(*this) * kNsInSecond)) : std::nullopt;
}

CostedCalls::CostedCalls(const Rank& rank, const Scope& scope, const Hardware& hardware, const Job& job)
{
    Origins origins(rank);
    gatherTasks(*this, rank, scope, origins, job);
    classifyCalls(*this, rank, origins, job);
    addUpCalls(*this);
    std::ranges::for_each(kinds, dropAbsurdModel);
    device = limitsOf(rank, hardware, fastestBytesPerSecond(kinds));
    for (CallKind& kind : kinds)
        setLimit(kind, device.peaks);
}

} // namespace stepscope
