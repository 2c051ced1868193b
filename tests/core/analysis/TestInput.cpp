#include "core/analysis/resources/Cpu.h"
#include "core/analysis/resources/Pipeline.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {
namespace {

std::string idleShare(const Rank& rank, const Scope& scope)
{
    const CpuRow row = cpuRows(rank, scope).at(1);
    return fmt::format("{} {} {}", row.metric, row.samples, row.average.value_or(-1));
}

PipelineVerdict verdictWith(const std::string& host, const std::string& device)
{
    Files files = mindSporeAscendProfile();
    files["device_queue_profiling_0.txt"] = host;
    files["minddata_aicpu_0.txt"] = device;
    return pipelineStats(*Opened(files).rank, {}).verdict;
}

} // namespace

class TestInput : public QObject {
    Q_OBJECT

private slots:
    void samplesBelongToTheLastQueueRecord()
    {
        const Opened profile(mindSporeAscendProfile());
        const Rank& rank = *profile.rank;
        COMPARE(idleShare(rank, {}), "idle_utilization 4 75.25");
        COMPARE(idleShare(rank, {.steps = StepRange{0, 0}}), "idle_utilization 1 90");
        COMPARE(idleShare(rank, {.steps = StepRange{2, 2}}), "idle_utilization 2 65.5");
        COMPARE(idleShare(rank, {.steps = StepRange{3, 9}}), "idle_utilization 0 -1");
        COMPARE(idleShare(rank, {.time = TimeRange{5'000'000'000, 5'000'500'000}}), "idle_utilization 1 80");
        const auto rows = cpuRows(rank, {});
        COMPARE(fmt::format("{} {} {}", rows.size(), *rows.back().operatorType, *rows.back().workers), "5 MapOp 2");
    }

    void seriesReachTheTimelineOnlyOnItsClock()
    {
        const auto counterTime = [](const Files& files) -> TimeNs {
            const Opened profile(files);
            const auto found = std::ranges::find(profile.rank->counters, "Host queue",
                                                 [](const Counter& counter) { return counter.info.name; });
            return found == profile.rank->counters.end() ? -1 : found->samples[0].timeNs;
        };
        COMPARE(counterTime(mindSporeAscendProfile()), 5'000'000'000);
        COMPARE(counterTime(without(mindSporeAscendProfile(), "host_start")), -1);
        Files elsewhere = without(mindSporeAscendProfile(), "cpu_utilization");
        elsewhere["device_queue_profiling_0.txt"] = "1 16 1 0 85000250\n";
        COMPARE(counterTime(elsewhere), -1);
    }

    void busyShareCountsNestedCallsOnce()
    {
        const Opened profile(Files{{"t.json", kinetoTrace()}});
        const ThreadLoad load = threadLoads(*profile.rank, {}, {}).at(0);
        COMPARE(fmt::format("{} {}", load.busyNs, load.window.durationNs()), "20000 90000");
        const Counter curve = threadLoadCurve(*profile.rank, load, 9);
        COMPARE(
            fmt::format("{:.0f} {:.0f} {:.0f}", curve.samples[0].value, curve.samples[1].value, curve.samples[2].value),
            "0 95 100");
    }

    void queuesAndOperators()
    {
        const Opened profile(mindSporeAscendProfile());
        const PipelineStats stats = pipelineStats(*profile.rank, {});
        COMPARE(stats.operators.at(3).usage.value(), 15.5 / 16);
        COMPARE(stats.operators.at(3).parentId.value(), 2);
        QVERIFY(!stats.operators[2].usage && !stats.operators[0].parentId);
        const QueueRow& host = stats.queues.at(0);
        COMPARE(fmt::format("{} {} {} {}", host.samples, host.empty, *host.full, *host.waitNs), "2 1 1 13000000");
        COMPARE(stats.queues.at(1).waitNs.value(), 82'000);
        QVERIFY(!stats.queues[1].full);
        COMPARE(pipelineStats(*profile.rank, {.steps = StepRange{1, 1}}).queues.at(1).empty, 0);
    }

    void deviceBatchesOutsideStepsFeedTheNext()
    {
        Files files = mindSporeAscendProfile();
        files["minddata_aicpu_0.txt"] = "GetNext 1 2 3\nGetNext 5001500 5001501 3\nGetNext 6000000 6000001 3\n";
        std::string steps;
        const PipelineStats stats = pipelineStats(*Opened(files).rank, {});
        for (const BatchRow& batch : stats.batches)
            steps += batch.onDevice ? std::to_string(batch.record.step) : "";
        COMPARE(steps, "023");
    }

    void bottleneckIsNamed()
    {
        using Kind = PipelineVerdict::Kind;
        const PipelineVerdict slow = verdictWith("1 16 1 0 1000\n", "GetNext 1 2 0\n");
        COMPARE(slow.kind, Kind::Operator);
        COMPARE(slow.headline.text(), "MapOp is the bottleneck");
        VERIFY_HOLDS(slow.reason.text(), "while its input is 96.9% full");
        COMPARE(verdictWith("1 16 1 9 1000\n", "GetNext 1 2 0\n").kind, Kind::Transfer);
        COMPARE(verdictWith("1 16 1 0 1000\n", "GetNext 1 2 3\n").kind, Kind::KeepsUp);

        const PipelineVerdict source = pipelineStats(*Opened(mindSporeTotalsProfile()).rank, {}).verdict;
        COMPARE(source.slowest.value().type, "FolderOp");
        QVERIFY(!source.isInputBound());
    }
};

STEPSCOPE_TEST(TestInput)

} // namespace stepscope::test

#include "TestInput.moc"
