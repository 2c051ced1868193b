#include "core/sample/SampleResources.h"

#include "core/base/Text.h"
#include "core/import/support/ImportSupport.h"
#include "core/import/support/PipelineCounters.h"

namespace stepscope {
namespace {

constexpr std::int64_t kSampleMebibyte = 1 << 20;
constexpr TimeNs kSampleIntervalNs = 1'000'000;

/// The slices of one role that start in a step, on the common clock and in order.
std::vector<Slice> sampleSlices(const Rank& rank, const Step& step, Role role)
{
    std::vector<Slice> slices;
    for (const Track& track : rank.tracks) {
        for (Slice slice : track.slices) {
            slice.startNs += rank.clocks[indexOf(track.info.clock)].offsetNs.value_or(0);
            if (rank.role(slice) == role && step.range.contains(slice.startNs))
                slices.push_back(slice);
        }
    }
    std::ranges::sort(slices, {}, &Slice::startNs);
    return slices;
}

/// Forward operators keep their results until their backward ones have run.
void addSampleAllocations(const Step& step, StringId device, RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    FlatVector<Allocation>& allocations = builder.resources().allocations;
    std::vector<std::size_t> saved;
    bool isForward = true;
    for (const Slice& slice : sampleSlices(rank, step, Role::HostOperator)) {
        const std::string_view name = rank.name(slice);
        const TimeNs timeNs = slice.startNs + 1'000;
        const auto allocate = [&](std::int64_t mebibytes, TimeNs releasedNs) {
            allocations.push_back({rank.label(slice).name, device, mebibytes * kSampleMebibyte, timeNs, releasedNs});
        };
        if (name.ends_with("Backward") && !saved.empty()) {
            isForward = false;
            allocations[saved.back()].releasedNs = timeNs;
            saved.pop_back();
        } else if (contains(name, "loss")) {
            allocate(1000, step.range.endNs - 1);
            allocate(250, Allocation::kNever);
        } else if (isForward && name.starts_with("aten::") && name != "aten::item") {
            saved.push_back(allocations.size());
            allocate(contains(name, "attention")                          ? 512
                     : contains(name, "matmul") || contains(name, "gelu") ? 256
                                                                          : 64,
                     step.range.endNs - 1);
        }
    }
}

void addSampleMemory(RankBuilder& builder)
{
    constexpr std::int64_t kWeightsBytes = 4608 * kSampleMebibyte;
    constexpr std::int64_t kSegmentBytes = 1024 * kSampleMebibyte;
    constexpr std::string_view kDevice = "NPU:0";
    const Rank& rank = builder.rank();
    for (const Step& step : rank.steps)
        addSampleAllocations(step, builder.intern(kDevice), builder);

    std::map<TimeNs, std::int64_t> changes{{rank.steps.front().range.startNs, kWeightsBytes}};
    for (const Allocation& allocation : builder.resources().allocations) {
        changes[allocation.allocatedNs] += allocation.bytes;
        changes[allocation.releasedNs] -= allocation.bytes;
    }
    changes.erase(Allocation::kNever);
    const CounterId allocated = memoryCurve(builder, kDevice, {}, "allocated");
    const CounterId reserved = memoryCurve(builder, kDevice, {}, "reserved");
    std::int64_t bytes = 0;
    std::int64_t segments = 0;
    for (const auto& [timeNs, change] : changes) {
        bytes += change;
        segments = std::max(segments, bytes / kSegmentBytes + 1);
        builder.addSample(allocated, timeNs, static_cast<double>(bytes));
        builder.addSample(reserved, timeNs, static_cast<double>(segments * kSegmentBytes));
    }
    for (MemorySeries& series : builder.resources().memory)
        series.capacityBytes = rank.deviceMemoryBytes;
}

/// `level` with a repeatable ripple of up to `ripple` above it.
Counter sampleSeries(const Rank& rank, std::int64_t level, std::int64_t ripple, CounterUnit unit)
{
    Counter series{.unit = unit};
    const TimeNs firstNs = rank.steps.front().range.startNs;
    for (std::int64_t index = 0; firstNs + index * kSampleIntervalNs < rank.steps.back().range.endNs; ++index) {
        const std::int64_t noise = (index / 4 + level) * (index / 4 + 7) * 37 % 101;
        const std::int64_t value = level + noise * (ripple + 1) / 101;
        series.samples.push_back({firstNs + index * kSampleIntervalNs, static_cast<double>(value)});
    }
    series.finish();
    return series;
}

void addSamplePipeline(RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    constexpr std::int64_t kCapacity = 16;
    Pipeline& pipeline = builder.resources().pipeline;
    const auto queue = [&](std::int64_t level, std::int64_t ripple) {
        return sampleSeries(rank, level, ripple, CounterUnit::Plain);
    };
    pipeline.operators.push_back({0, "BatchOp", 2, {1}, kCapacity, queue(0, 1)});
    pipeline.operators.push_back({1, "MapOp", 2, {2}, kCapacity, queue(0, 2)});
    pipeline.operators.push_back({2, "ShuffleOp", 1, {3}, kCapacity, queue(14, 2)});
    pipeline.operators.push_back({3, "TextFileOp", 4, {}, kCapacity, queue(15, 1)});
    pipeline.operatorsTimed = true;
    for (const Step& step : rank.steps) {
        for (const Slice& slice : sampleSlices(rank, step, Role::Annotation)) {
            if (contains(rank.name(slice), "DataLoader"))
                pipeline.hostQueue.push_back({step.number, 0, kCapacity, slice.startNs, slice.durationNs, 200'000});
        }
    }
}

void addSampleCpu(RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    Resources& resources = builder.resources();
    resources.cpuIntervalMs = static_cast<double>(kSampleIntervalNs) / 1e6;
    resources.cpuProcessors = 16;
    const auto add = [&](const char* scope, std::optional<std::int64_t> id, std::string metric, std::int64_t level,
                         std::int64_t ripple) {
        const CounterUnit unit = metric.ends_with("utilization") ? CounterUnit::Percent : CounterUnit::Plain;
        resources.cpuSeries.push_back({scope, id, std::move(metric), sampleSeries(rank, level, ripple, unit)});
    };
    add("machine", {}, "user_utilization", 20, 8);
    add("machine", {}, "sys_utilization", 3, 3);
    add("machine", {}, "io_utilization", 0, 1);
    add("machine", {}, "idle_utilization", 100, 0);
    for (std::size_t busy = 0; busy < 3; ++busy) {
        for (std::size_t index = 0; index < resources.cpuSeries[busy].values.samples.size(); ++index)
            resources.cpuSeries[3].values.samples[index].value -= resources.cpuSeries[busy].values.samples[index].value;
    }
    resources.cpuSeries[3].values.extremes = {};
    resources.cpuSeries[3].values.finish();
    add("machine", {}, "runable_processes", 3, 3);
    add("machine", {}, "context_switch_count", 40, 25);
    add("process", {}, "user_utilization", 17, 3);
    add("process", {}, "sys_utilization", 2, 1);
    for (const PipelineOperator& one : builder.resources().pipeline.operators) {
        add("op", one.id, "user_utilization", one.type == "MapOp" ? 11 : 0, 1);
        add("op", one.id, "sys_utilization", 0, one.type == "TextFileOp" ? 1 : 0);
    }
}

/// The statistics of each forward operator's output in the last two steps. The last goes wrong in one layer.
void addSampleTensors(RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    constexpr std::int64_t kValues = 4096 * 2048;
    for (const Step& step : std::span(rank.steps).last(2)) {
        bool isSpoilt = false;
        double scale = 1;
        for (const Slice& slice : sampleSlices(rank, step, Role::Kernel)) {
            const Label label = rank.label(slice);
            if (!rank.text(label.scope).starts_with("Default/layer"))
                continue;
            isSpoilt = isSpoilt ||
                       (&step == &rank.steps.back() && rank.name(slice).ends_with("layer4/attention/FlashAttention"));
            scale *= 1.0625;
            builder.resources().tensors.push_back(
                {.net = builder.intern("Sample"),
                 .operatorType = label.type,
                 .operatorName = label.name,
                 .io = builder.intern("output"),
                 .dataType = builder.intern("float16"),
                 .shape = builder.intern("[4096,2048]"),
                 .graph = 0,
                 .iteration = step.number,
                 .slot = 0,
                 .epochNs = slice.startNs,
                 .recorded = {-3.5 * scale, 4 * scale, scale / 64, kValues, isSpoilt ? 2048 : 0, 0}});
        }
    }
}

} // namespace

void addSampleResources(RankBuilder& builder)
{
    addSampleMemory(builder);
    addSamplePipeline(builder);
    addSampleCpu(builder);
    addPipelineCounters(ClockId::Common, builder);
    addSampleTensors(builder);
}

} // namespace stepscope
