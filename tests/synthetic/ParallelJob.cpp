#include "tests/synthetic/ParallelJob.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <random>
#include <utility>
#include <vector>

namespace stepscope::test {
namespace {

// Times are in microseconds.
constexpr double kForwardTime = 2000;
constexpr double kSmallReduceTime = 100;
constexpr double kSendTime = 200;
constexpr double kDataReduceTime = 1000;
constexpr int kActivationElements = 4 << 20;
constexpr int kGradientElements = 32 << 20;

struct JobGroup {
    std::string name;
    std::string_view description;
    std::vector<int> ranks;
};

/// What a rank's device does next.
struct JobTask {
    enum class Kind : std::uint8_t { Forward, Backward, TensorReduce, DataReduce, NormReduce, Send, Receive };

    Kind kind = Kind::Forward;
    int peer = 0;
    double start = 0;
    double end = 0;
};

struct JobRank {
    JobGroup tensor;
    JobGroup data;
    JobGroup pipeline;
    std::vector<JobTask> tasks; ///< Of the current step.
    std::size_t next = 0;
    double now = 0;
    std::string events;
    int lastLink = 0;

    [[nodiscard]] const JobGroup& groupOf(JobTask::Kind kind) const
    {
        if (kind == JobTask::Kind::TensorReduce)
            return tensor;
        return kind == JobTask::Kind::DataReduce ? data : pipeline;
    }
};

class JobSimulation {
public:
    explicit JobSimulation(const ParallelJob& job) : m_job(job), m_stageSize(job.tensorSize * job.dataSize)
    {
        for (int rank = 0; rank < job.rankCount(); ++rank) {
            const int firstOfStage = rank - rank % m_stageSize;
            m_ranks.push_back(
                {groupFrom("TENSOR_MODEL_PARALLEL_GROUP", rank - rank % job.tensorSize, 1, job.tensorSize),
                 groupFrom("DATA_PARALLEL_GROUP", firstOfStage + rank % job.tensorSize, job.tensorSize, job.dataSize),
                 groupFrom("PIPELINE_MODEL_PARALLEL_GROUP", rank % m_stageSize, m_stageSize, job.stageCount)});
        }
    }

    /// All ranks begin it together, when the last has ended the step before.
    void runStep(int number)
    {
        const double start = m_stepEnd;
        for (int rank = 0; rank < m_job.rankCount(); ++rank) {
            JobRank& own = at(rank);
            own.tasks = scheduleOf(rank);
            own.next = 0;
            own.now = start + 20 + (rank == m_job.slowHost ? 5000 : 0);
        }
        for (bool hasMoved = true; hasMoved;) {
            hasMoved = false;
            for (int rank = 0; rank < m_job.rankCount(); ++rank) {
                while (at(rank).next < at(rank).tasks.size() && advance(rank))
                    hasMoved = true;
            }
        }
        m_stepEnd = std::ranges::max(m_ranks, {}, &JobRank::now).now + 20;
        for (int rank = 0; rank < m_job.rankCount(); ++rank)
            record(rank, number, start);
    }

    [[nodiscard]] std::string takeTrace(int rank)
    {
        JobRank& own = at(rank);
        const auto config = [](const JobGroup& group) {
            return fmt::format(R"({{"pg_name": "{}", "pg_desc": "{}", "pg_size": {}, "ranks": [{}]}})", group.name,
                               group.description, group.ranks.size(), fmt::join(group.ranks, ", "));
        };
        return fmt::format(R"({{"schemaVersion": 1, "distributedInfo": {{"rank": {}, "world_size": {}, )"
                           R"("pg_config": [{}, {}, {}]}}, "traceEvents": [{}]}})",
                           rank, m_job.rankCount(), config(own.tensor), config(own.data), config(own.pipeline),
                           std::exchange(own.events, {}));
    }

private:
    using enum JobTask::Kind;

    JobRank& at(int rank) { return m_ranks[static_cast<std::size_t>(rank)]; }

    static JobGroup groupFrom(std::string_view description, int first, int stride, int size)
    {
        JobGroup group{fmt::format("{}{}", description[0], first), description};
        for (int index = 0; index < size; ++index)
            group.ranks.push_back(first + index * stride);
        return group;
    }

    void addPass(std::vector<JobTask>& tasks, int rank, JobTask::Kind pass) const
    {
        const int stride = pass == Forward ? m_stageSize : -m_stageSize;
        const auto exists = [this](int other) { return other >= 0 && other < m_job.rankCount(); };
        if (exists(rank - stride))
            tasks.push_back({Receive, rank - stride});
        for (int layer = 0; layer < m_job.layers * (rank / m_stageSize == m_job.heavyStage ? 2 : 1); ++layer) {
            tasks.push_back({pass});
            if (m_job.tensorSize > 1)
                tasks.push_back({TensorReduce});
        }
        if (exists(rank + stride))
            tasks.push_back({Send, rank + stride});
    }

    [[nodiscard]] std::vector<JobTask> scheduleOf(int rank) const
    {
        const int warmUp = m_job.stageCount - 1 - rank / m_stageSize;
        std::vector<JobTask> tasks;
        for (int turn = 0; turn < m_job.microBatches + warmUp; ++turn) {
            if (turn < m_job.microBatches)
                addPass(tasks, rank, Forward);
            if (turn >= warmUp)
                addPass(tasks, rank, Backward);
        }
        if (m_job.dataSize > 1)
            tasks.push_back({DataReduce});
        if (m_job.stageCount > 1)
            tasks.push_back({NormReduce}); // The gradients' norm, over all stages.
        return tasks;
    }

    /// Within 2%.
    double jittered(double time) { return time * (0.98 + 0.04 * static_cast<double>(m_random() % 1000) / 1000); }

    /// False where the rank's next task must wait for another rank.
    bool advance(int rank)
    {
        JobRank& own = at(rank);
        JobTask& task = own.tasks[own.next];
        if (task.kind == TensorReduce || task.kind == DataReduce || task.kind == NormReduce)
            return reduce(own.groupOf(task.kind), task.kind);
        task.start = own.now;
        if (task.kind == Send) {
            m_sends[{rank, task.peer}].push_back(&task); // It runs on a stream of its own, until it is received.
        } else if (task.kind == Receive) {
            std::deque<JobTask*>& sends = m_sends[{task.peer, rank}];
            if (sends.empty())
                return false;
            JobTask& send = *sends.front();
            sends.pop_front();
            send.start = std::max(send.start, m_channelEnds[{task.peer, rank}]);
            const bool isSlow = task.peer == m_job.slowSender && task.peer < rank;
            own.now = std::max(own.now, send.start) + jittered(kSendTime * (isSlow ? 10 : 1));
            m_channelEnds[{task.peer, rank}] = send.end = task.end = own.now;
        } else {
            const bool isSlow = rank == m_job.slowDevice || rank == m_job.moreWork;
            own.now = task.end = own.now + jittered(kForwardTime * (task.kind == Forward ? 1 : 2) * (isSlow ? 1.3 : 1));
        }
        ++own.next;
        return true;
    }

    bool reduce(const JobGroup& group, JobTask::Kind kind)
    {
        double end = 0;
        for (const int member : group.ranks) {
            const JobRank& other = at(member);
            if (other.next == other.tasks.size() || other.tasks[other.next].kind != kind)
                return false;
            end = std::max(end, other.now);
        }
        const bool isSlow = m_job.slowReducer && std::ranges::count(group.ranks, *m_job.slowReducer) > 0;
        end += jittered(kind == DataReduce ? kDataReduceTime * (isSlow ? 10 : 1) : kSmallReduceTime);
        for (const int member : group.ranks) {
            JobRank& other = at(member);
            JobTask& task = other.tasks[other.next++];
            task.start = other.now;
            other.now = task.end = end;
        }
        return true;
    }

    /// The host has the process 1, and the device 0.
    void addEvent(int rank, std::string_view category, std::string_view name, int stream, double start, double end,
                  std::string_view args = {})
    {
        const int node = rank / 8;
        const double clockOffset = 1e6 + node * 37 % 11 * 300;
        std::string& events = at(rank).events;
        events += fmt::format(R"({}{{"ph": "X", "cat": "{}", "name": "{}", "pid": {}, "tid": {}, )"
                              R"("ts": {:.3f}, "dur": {:.3f}, "args": {{{}}}}})",
                              events.empty() ? "" : ",\n", category, name, category == "kernel" ? 0 : 1, stream,
                              start + clockOffset, end - start - 0.002, args);
    }

    void addLaunched(int rank, const JobTask& task, double launch)
    {
        JobRank& own = at(rank);
        const std::string link = fmt::format(R"("correlation": {})", ++own.lastLink);
        addEvent(rank, "cuda_runtime", "cudaLaunchKernel", 1, launch + 1, launch + 3, link);
        if (task.kind == Forward || task.kind == Backward) {
            addEvent(rank, "cpu_op", "aten::mm", 1, launch, launch + 4,
                     fmt::format(R"("Input Dims": [[{}, 4096], [4096, {}]])", rank == m_job.moreWork ? 1331 : 1024,
                                 task.kind == Forward ? 4096 : 8192));
            addEvent(rank, "kernel", "gemm", 7, task.start, task.end, link);
            return;
        }
        const bool isTransfer = task.kind == Send || task.kind == Receive;
        const JobGroup& group = own.groupOf(task.kind);
        int elements = task.kind == DataReduce ? kGradientElements : kActivationElements;
        if (task.kind == NormReduce)
            elements = 1;
        const std::string_view direction = task.kind == Send ? "send" : "recv";
        const std::string peer = fmt::format(R"(, "{} Rank": {})", task.kind == Send ? "Dst" : "Src", task.peer);
        const std::string args = fmt::format(
            R"({0}, "Collective name": "{1}", "dtype": "BFloat16", "In msg nelems": {2}, "Out msg nelems": {2}, )"
            R"("Group size": {3}, "Process Group Name": "{4}"{5})",
            link, isTransfer ? direction : "allreduce", elements, group.ranks.size(), group.name,
            isTransfer ? peer : "");
        const int sendingStream = task.peer > rank ? 21 : 22;
        addEvent(rank, "kernel", isTransfer ? "ncclDevKernel_SendRecv" : "ncclDevKernel_AllReduce_Sum_bf16_RING_LL",
                 task.kind == Send ? sendingStream : 20, task.start, task.end, args);
    }

    /// The host launches a step's work at once, and then waits for the device.
    void record(int rank, int step, double start)
    {
        addEvent(rank, "user_annotation", fmt::format("ProfilerStep#{}", step), 1, start, m_stepEnd);
        double launch = start + 1;
        if (rank == m_job.slowHost) {
            addEvent(rank, "user_annotation", "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", 1, launch,
                     launch + 5000);
            launch += 5000;
        }
        for (const JobTask& task : at(rank).tasks) {
            addLaunched(rank, task, launch);
            launch += 5;
        }
        addEvent(rank, "cuda_runtime", "cudaDeviceSynchronize", 1, launch, at(rank).now + 5);
    }

    const ParallelJob& m_job;
    int m_stageSize;
    std::vector<JobRank> m_ranks;
    std::map<std::pair<int, int>, std::deque<JobTask*>> m_sends; ///< By sender and receiver, as is the next.
    std::map<std::pair<int, int>, double> m_channelEnds;
    std::minstd_rand m_random{1};
    double m_stepEnd = 0;
};

} // namespace

void ParallelJob::forEachTrace(const std::function<void(const std::string&, const std::string&)>& use) const
{
    JobSimulation simulation(*this);
    for (int step = 0; step < steps; ++step)
        simulation.runStep(10 + step);
    for (int rank = 0; rank < rankCount(); ++rank)
        use(fmt::format("rank{}.pt.trace.json", rank), simulation.takeTrace(rank));
}

Files ParallelJob::files() const
{
    Files all;
    forEachTrace([&](const std::string& name, const std::string& json) { all[name] = json; });
    return all;
}

} // namespace stepscope::test
