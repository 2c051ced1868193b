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

/// On the common clock.
struct Allocation {
    static constexpr TimeNs kNever = kMaxTimeNs;
    static constexpr TimeNs kBeforeProfile = -kMaxTimeNs;

    StringId name{}; ///< The operator; where empty, it is the host operator that ran at `allocatedNs`.
    StringId device{};
    std::int64_t bytes = 0;
    TimeNs allocatedNs = kBeforeProfile;
    TimeNs releasedNs = kNever;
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

/// Minimum, maximum and mean are over the finite values.
struct TensorStatistics {
    std::optional<double> minimum;
    std::optional<double> maximum;
    std::optional<double> mean;
    std::optional<std::int64_t> count;
    std::optional<std::int64_t> nanCount;
    std::optional<std::int64_t> infCount;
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
