#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// The parts of the pipeline's clock that a scope selects, in order. A time belongs to the step of the last host
/// queue record that is not after it, and to step 0 before the first. Scope::time counts where the clock is tied.
[[nodiscard]] std::vector<TimeRange> pipelineRanges(const Rank& rank, const Scope& scope);

struct SampleMean {
    std::int64_t samples = 0;
    std::optional<double> average;
};
[[nodiscard]] SampleMean meanWithin(const Counter& series, std::span<const TimeRange> ranges);

struct PipelineOperatorRow {
    int rank = 0;
    std::int64_t id = 0;
    std::string type;
    std::optional<std::int64_t> workers;
    std::optional<std::int64_t> parentId;
    std::optional<std::int64_t> capacity;
    std::optional<double> average;
    std::optional<double> usage; ///< From 0 to 1.
};

struct QueueRow {
    int rank = 0;
    std::string name; ///< `host` or `device`.
    std::int64_t samples = 0;
    std::int64_t empty = 0;
    std::optional<std::int64_t> full; ///< Empty where no capacity is recorded.
    std::optional<TimeNs> waitNs;     ///< The consumer's total.
};

/// One batch that was taken from a queue.
struct BatchRow {
    int rank = 0;
    bool onDevice = false;
    QueueRecord record;
    std::optional<TimeNs> startNs; ///< On the common clock.
};

struct PipelineVerdict {
    enum class Kind : std::uint8_t {
        Unknown,  ///< The queues do not tell.
        KeepsUp,  ///< Training seldom finds its queue empty.
        Operator, ///< It often does, or no queue was recorded, and one operator holds up the others.
        Transfer, ///< Batches are ready on the host, and late on the device.
        Starved,  ///< Training waits, and no one operator stands out.
    };
    Kind kind = Kind::Unknown;
    std::optional<PipelineOperatorRow> slowest; ///< Also where the pipeline keeps up.
    Message headline;
    Message reason;

    [[nodiscard]] bool isInputBound() const { return kind >= Kind::Operator; }
};

struct PipelineStats {
    std::vector<PipelineOperatorRow> operators;
    std::vector<QueueRow> queues;
    std::vector<BatchRow> batches;
    PipelineVerdict verdict;
};

[[nodiscard]] bool hasPipeline(const Rank& rank);
[[nodiscard]] PipelineStats pipelineStats(const Rank& rank, const Scope& scope);
[[nodiscard]] Message howToRecordPipeline();

[[nodiscard]] Table pipelineOperatorsTable(std::vector<PipelineOperatorRow> rows);
[[nodiscard]] Table queuesTable(std::vector<QueueRow> rows);
[[nodiscard]] Table batchesTable(std::vector<BatchRow> rows);
[[nodiscard]] Report pipelineReport(const RankSet& ranks, const Scope& scope, const Job& job);

} // namespace stepscope
