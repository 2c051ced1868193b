#pragma once

#include "core/model/Counter.h"

#include <optional>
#include <string>
#include <vector>

namespace stepscope {

/// One memory curve; its samples, in bytes, are those of a counter.
struct MemorySeries {
    std::string device;    ///< `NPU:0`, `GPU:1` or `CPU`.
    std::string component; ///< `PTA`, `GE`, `APP`, a driver module, or empty.
    std::string name;      ///< `allocated`, `reserved` or `active`.
    CounterId counter{};
    std::optional<std::int64_t> capacityBytes;
};

/// One line of a program.
struct StackFrame {
    StringId function{};
    StringId file{}; ///< Empty for a frame of compiled code.
    std::int64_t line = 0;
};

/// A place in Resources::stacks, plus one.
enum class StackId : std::uint32_t { None = 0 };

/// Where a program asked for memory, and what that means. Each name is empty where the frames do not tell it.
struct CallStack {
    std::uint64_t firstFrame = 0; ///< In Resources::stackFrames, from the outermost frame inwards.
    std::uint32_t frameCount = 0;
    StringId operatorName{};
    StringId module{};
    StringId phase{}; ///< As scripts see it: `forward`, `backward`, and so on.
};

/// On the common clock, unless its device has a MemorySnapshot that says otherwise.
struct Allocation {
    static constexpr TimeNs kNever = kMaxTimeNs;
    static constexpr TimeNs kBeforeProfile = -kMaxTimeNs;

    StringId name{}; ///< The operator; where empty, it is the host operator that ran at `allocatedNs`.
    StringId device{};
    std::int64_t bytes = 0;
    TimeNs allocatedNs = kBeforeProfile;
    TimeNs releasedNs = kNever;
    // Only where a producer records them:
    TimeNs reusableNs = kNever; ///< A released block stays in its segment until the streams that use it are done.
    std::uint64_t address = 0;
    StackId stack = StackId::None;
};

/// A range of addresses that an allocator reserved, and hands out in blocks.
struct Segment {
    StringId device{};
    StringId pool{};
    std::uint64_t address = 0;
    std::int64_t bytes = 0;
    std::int64_t stream = 0;
    TimeNs reservedNs = Allocation::kBeforeProfile;
    TimeNs returnedNs = Allocation::kNever;
    bool isExpandable = false; ///< It is one segment with the expandable ranges that it touches.
};

/// A request that an allocator could not meet.
struct OutOfMemory {
    StringId device{};
    StackId stack = StackId::None;
    TimeNs timeNs = 0;
    std::int64_t requestedBytes = 0;
    std::optional<std::int64_t> deviceFreeBytes; ///< What the driver had left, outside the allocator's segments.
};

/// Says that a device's allocations, segments and curves come from an allocator's own history.
struct MemorySnapshot {
    StringId device{};
    bool isTimed = true;   ///< Otherwise each of their times is the number of an event.
    bool isAligned = true; ///< Their times are on the common clock.
    TimeRange history;     ///< From the state before the first event until just after the last.
};

/// Alive from its first node to its last, both included. Both are places in GraphMemory::nodes.
struct GraphTensor {
    StringId name{}; ///< The operator that makes it, or else the producer's name for it.
    StringId type{};
    std::int64_t bytes = 0;
    std::int64_t firstNode = 0;
    std::int64_t lastNode = 0;
};

/// The memory plan of one compiled graph, over its execution order.
struct GraphMemory {
    std::optional<std::int64_t> id; ///< Empty where only a summary of all graphs was found.
    std::int64_t staticBytes = 0;
    std::int64_t peakBytes = 0;
    std::optional<std::int64_t> capacityBytes;
    std::optional<std::int64_t> forwardStart; ///< A place in `nodes`, as is the next.
    std::optional<std::int64_t> backwardEnd;
    FlatVector<StringId> nodes;
    Counter use; ///< Bytes at each node; a sample's time is the node's place.
    FlatVector<GraphTensor> tensors;
};

/// The times of its samples are on the pipeline's clock.
struct CpuSeries {
    std::string scope; ///< `machine`, `process` or `op`.
    std::optional<std::int64_t> operatorId;
    std::string metric; ///< As the file spells it.
    Counter values;
};

struct PipelineOperator {
    std::int64_t id = 0;
    std::string type;
    std::optional<std::int64_t> workers;
    std::vector<std::int64_t> children; ///< The operators that feed it.
    std::optional<std::int64_t> capacity;
    Counter queue; ///< The size of its output queue; see Pipeline::operatorsTimed.
};

/// One batch taken from a queue.
struct QueueRecord {
    std::int64_t step = 0;
    std::int64_t size = 0;
    std::optional<std::int64_t> capacity;
    std::optional<TimeNs> timeNs; ///< The host queue's is on the pipeline's clock, the device's on the common one.
    std::optional<TimeNs> waitNs; ///< How long the consumer waited for it.
    std::optional<TimeNs> pushNs; ///< How long it took to send to the device.
};

/// The framework's input pipeline. It has a clock of its own, which the CPU samples share.
struct Pipeline {
    std::vector<PipelineOperator> operators;
    /// Whether the operators' samples are on the pipeline's clock. Otherwise they count from the first.
    bool operatorsTimed = false;
    FlatVector<QueueRecord> hostQueue;
    FlatVector<QueueRecord> deviceQueue;
    std::optional<TimeNs> offsetNs; ///< Added to the pipeline's clock it gives the common one. Empty: unaligned.
};

/// Minimum, maximum, mean and norm are over the finite values.
struct TensorStatistics {
    std::optional<double> minimum;
    std::optional<double> maximum;
    std::optional<double> mean;
    std::optional<std::int64_t> count;
    std::optional<std::int64_t> nanCount;
    std::optional<std::int64_t> infCount;
    std::optional<double> l2Norm;
};

/// One tensor of a dump, as its file's name or a row of statistics describes it; or an overflow with no tensor.
struct TensorEntry {
    StringId net{};
    StringId operatorType{};
    StringId operatorName{};
    StringId io{}; ///< `input` or `output`.
    StringId format{};
    StringId dataType{};
    StringId shape{};         ///< A JSON array.
    std::uint32_t folder = 0; ///< A place in Resources::tensorFolders.
    StringId file{};          ///< The name of its `.npy` file there; empty where it has none.
    std::optional<std::int64_t> graph;
    std::optional<std::int64_t> iteration; ///< Empty for a constant.
    std::optional<std::int64_t> task;
    std::optional<std::int64_t> stream;
    std::optional<std::int64_t> slot;
    TimeNs epochNs = 0;
    TensorStatistics recorded;
    bool overflow = false; ///< The device reported an overflow in its operator.
};

/// What a rank used, beside its time.
struct Resources {
    std::vector<MemorySeries> memory;
    FlatVector<Allocation> allocations;
    FlatVector<StackFrame> stackFrames;
    FlatVector<CallStack> stacks;
    FlatVector<Segment> segments;
    FlatVector<OutOfMemory> outOfMemory;
    FlatVector<MemorySnapshot> snapshots;
    std::vector<GraphMemory> graphs;
    // These are no struct of their own, because PFR would take it for copyable, and Clang then fails on its series.
    std::optional<double> cpuIntervalMs;
    std::optional<std::int64_t> cpuProcessors;
    std::vector<CpuSeries> cpuSeries;
    Pipeline pipeline;
    FlatVector<TensorEntry> tensors;        ///< Constants first, then in execution order.
    std::vector<std::string> tensorFolders; ///< Not pooled, since a path need not be UTF-8.
};

} // namespace stepscope
