#include "core/analysis/resources/Lifetimes.h"
#include "core/analysis/resources/MemoryReport.h"
#include "core/sample/SampleRun.h"
#include "core/table/TableText.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestMemory : public QObject {
    Q_OBJECT

private slots:
    void peakAndWhatIsAliveThere()
    {
        const Opened profile(ascendTextProfile());
        const MemoryPeak peak = devicePeak(*profile.rank, "NPU:0", {}).value();
        COMPARE(fmt::format("{} {} {}", peak.series.component, *peak.bytes, *peak.atNs - kEpochNs),
                "PTA 2621440 20000");
        const auto alive = aliveAt(*profile.rank, "NPU:0", *peak.atNs, {});
        COMPARE(alive.size(), 2);
        COMPARE(alive[0].bytes, 1'048'576);
        COMPARE(alive[0].origin.value().slice, profile.all("aten::mm").at(0));
        COMPARE(aliveAt(*profile.rank, "NPU:0", kEpochNs + 500'000, {}).size(), 1);
    }

    void aValueHoldsIntoTheSelection()
    {
        const Opened profile(ascendTextProfile());
        const MemoryPeak peak =
            devicePeak(*profile.rank, "NPU:0", {.time = TimeRange{100'000, 200'000}.shifted(kEpochNs)}).value();
        COMPARE(fmt::format("{} {} {}", peak.samples, *peak.bytes, *peak.atNs - kEpochNs), "0 2621440 100000");
        QVERIFY(!devicePeak(*profile.rank, "NPU:0", {.steps = StepRange{8, 9}}));
    }

    void allocationsStandInForACurve()
    {
        const Opened profile(without(ascendTextProfile(), "memory_record"));
        COMPARE(devicePeak(*profile.rank, "NPU:0", {}).value().bytes.value(), 1'572'864);
    }

    void kinetoAllocationsGetTheirOperator()
    {
        const Opened profile(Files{{"t.json", kinetoTrace()}});
        const Report report = memoryReport(RankSet({profile.rank}), {}, {}, {});
        VERIFY_HOLDS(jsonRows(sectionOf(report, "alive")), "aten::mm");
        COMPARE(sectionOf(memoryReport(RankSet({profile.rank}), {}, {.atNs = 111'999}, {}), "alive").rowCount, 0);
    }

    void graphFollowsEachKindOfLife()
    {
        const Opened profile(mindSporeAscendProfile());
        const GraphMemory& graph = profile.rank->resources.graphs.at(0);
        COMPARE(
            fmt::format("{} {} {}", graph.use.samples[0].value, graph.use.samples[1].value, graph.use.samples[2].value),
            "1100 1130 1037");
        COMPARE(fmt::format("{} {} {} {}", *graph.id, graph.peakBytes, *graph.capacityBytes, *graph.forwardStart),
                "4 1130 4096 1");
        const auto alive = aliveAtNode(*profile.rank, graph, 2);
        COMPARE(alive.at(0).name + " " + alive.at(1).name, "fusion-op1 MatMul-op2");
        COMPARE(alive[0].origin.value().slice, profile.all("fusion-op1").at(0));
    }

    void sampledJsonTakesItsPeakFromTheSummary()
    {
        const Opened profile(mindSporeTotalsProfile());
        const GraphMemory& graph = profile.rank->resources.graphs.at(0);
        COMPARE(graph.peakBytes, std::int64_t{5} << 29);
        COMPARE(graph.backwardEnd.value(), 1);
        COMPARE(aliveAtNode(*profile.rank, graph, 0).size(), 1);
        COMPARE(aliveAtNode(*profile.rank, graph, 1).size(), 2);
    }

    void growthIsFoundWithItsOperator()
    {
        const RankPtr rank = Profile::open(sampleRun())->load(0, {}).value();
        const MemoryGrowth growth = memoryGrowth(*rank, {}, {});
        COMPARE(growth.bytesPerStep.value(), 250 << 20);
        COMPARE(fmt::format("{} {}", growth.kept.at(0).name, growth.kept[0].steps), "aten::cross_entropy_loss 6");
        QVERIFY(!memoryGrowth(*rank, {.steps = StepRange{1, 2}}, {}).bytesPerStep);
    }

    void lifetimesNeverOverlap()
    {
        const RankPtr rank = Profile::open(sampleRun())->load(0, {}).value();
        const Lifetimes lifetimes = allocationLifetimes(*rank, "NPU:0", rank->span.value(), 200, {});
        COMPARE(lifetimes.blocks.size(), 200);
        COMPARE(lifetimes.total, rank->resources.allocations.size());
        for (const LifetimeBlock& one : lifetimes.blocks) {
            for (const LifetimeBlock& other : lifetimes.blocks)
                QVERIFY(&one == &other || !one.life.overlaps(other.life) ||
                        one.offsetBytes + one.bytes <= other.offsetBytes ||
                        other.offsetBytes + other.bytes <= one.offsetBytes);
        }
    }

    void releasesWithoutAnAddressAreMatchedBySize()
    {
        KinetoTrace trace;
        int time = 0;
        for (const int bytes : {100, 200, 100, -200, -100})
            trace.raw(fmt::format(R"({{"ph":"i","name":"[memory]","ts":{},"args":{{"Device Type":1,"Bytes":{}}}}})",
                                  ++time, bytes));
        const RankPtr rank = trace.rank();
        const auto& allocations = rank->resources.allocations;
        COMPARE(allocations.size(), 3);
        COMPARE(allocations[0].releasedNs, Allocation::kNever);
        COMPARE(allocations[1].releasedNs, 4000);
        COMPARE(allocations[2].releasedNs, 5000);
    }
};

STEPSCOPE_TEST(TestMemory)

} // namespace stepscope::test

#include "TestMemory.moc"
