#include "core/analysis/operators/OperatorTree.h"
#include "core/analysis/operators/Operators.h"
#include "core/analysis/shared/Statistics.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

#include <fmt/format.h>
#include <random>

namespace stepscope::test {

class TestOperators : public QObject {
    Q_OBJECT

    static RankSet ranks()
    {
        KinetoTrace trace;
        trace.step(1, 0, 100).step(2, 100, 100).annotation("encoder", 1, 50);
        trace.op("aten::linear", 2, 20)
            .op("aten::mm", 4, 10, 1, R"("Input Dims": [[2, 3]])")
            .launched("gemm", 5, 30, 10);
        trace.op("aten::mm", 110, 10, 1, R"("Input Dims": [[4, 3]])")
            .launched("gemm", 111, 130, 30)
            .launched("relu", 115, 160, 5);
        trace.slice("gpu_memcpy", "Memcpy HtoD", 0, 8, 170, 15).slice("gpu_user_annotation", "encoder", 0, 7, 30, 10);
        return RankSet({trace.rank()});
    }

    static std::string rowsOf(GroupBy by, const OperatorFilter& filter = {}, const Scope& scope = {})
    {
        std::string text;
        for (const OperatorRow& row : operatorStats(ranks(), scope, by, filter, {}).rows)
            text += fmt::format("{}: {} {} {}; ", row.name, *row.count, row.totalNs / 1000, *row.selfNs / 1000);
        return text;
    }

private slots:
    void theDeviceSideCountsWorkOnly()
    {
        COMPARE(rowsOf(GroupBy::Type), "gemm: 2 40 40; Memcpy HtoD: 1 15 15; relu: 1 5 5; ");
        COMPARE(rowsOf(GroupBy::Stream), "Device 0 / Stream 7: 3 45 45; Device 0 / Stream 8: 1 15 15; ");
        COMPARE(rowsOf(GroupBy::Type, {.core = "DMA"}), "Memcpy HtoD: 1 15 15; ");
        COMPARE(rowsOf(GroupBy::Type, {}, {.steps = StepRange{1, 1}}), "gemm: 1 10 10; ");
    }

    void kernelsTakeShapesAndScopesFromTheirOperator()
    {
        COMPARE(rowsOf(GroupBy::Shape, {.type = "gemm"}), "gemm [[4,3]]: 1 30 30; gemm [[2,3]]: 1 10 10; ");
        COMPARE(rowsOf(GroupBy::Type, {.scope = "encoder"}), "gemm: 1 10 10; ");
    }

    void selfTimeLeavesOutChildren()
    {
        COMPARE(rowsOf(GroupBy::Name, {.side = Side::Host}),
                "aten::linear: 1 20 10; aten::mm: 2 20 17; cudaLaunchKernel: 3 3 3; ");
        const RankPtr rank = KinetoTrace().op("parent", 0, 10).op("a", 1, 4).op("b", 3, 4).rank();
        COMPARE(selfTimes(rank->tracks[0])[0], 4000);
    }

    void percentilesAreByNearestRank()
    {
        std::mt19937 random(1);
        for (const std::size_t count : {1, 2, 100, 101, 20'000}) {
            std::vector<TimeNs> values(count);
            Percentiles percentiles;
            for (TimeNs& value : values)
                percentiles.add(value = static_cast<TimeNs>(random() % 5000));
            std::ranges::sort(values);
            for (const int percent : {50, 99})
                COMPARE(percentiles.at(percent),
                        values[static_cast<std::size_t>(std::ceil(static_cast<double>(count * percent) / 100)) - 1]);
        }
    }

    void callsGiveAHistogramAndTimeInEachStep()
    {
        const OperatorCalls calls = operatorCalls(ranks(), {}, {.type = "gemm"}, {});
        const std::vector<DurationBin> bins = durationHistogram(calls, 4);
        COMPARE(bins.size(), 4);
        COMPARE(bins.front().count * 100 + bins[1].count * 10 + bins.back().count, 101);
        const std::vector<TimeInStep> steps = timeInSteps(calls);
        COMPARE(steps.at(1).totalNs, 30'000);
        COMPARE(steps[1].inputShapes, "[[4,3]]");
    }

    void theTreeHangsKernelsUnderTheirHostStack()
    {
        const std::vector<TreeNode> nodes =
            operatorTree(ranks(), {.steps = StepRange{1, 1}}, TreeBy::HostStack, {}, {});
        std::string path;
        for (std::size_t node = 0; !nodes[node].children.empty(); path += "/" + nodes[node].name)
            node = nodes[node].children[0];
        COMPARE(path, "/encoder/aten::linear/aten::mm/gemm");
        COMPARE(nodes[0].totalNs, 10'000);
    }

    void totalsStandInForAMissingTimeline()
    {
        RankBuilder builder(0, "test");
        builder.operatorTotals() = {{.name = "Default/MatMul-op1", .type = "MatMul", .totalNs = 7},
                                    {.type = "MatMul", .count = 2, .totalNs = 7}};
        const OperatorStats stats = operatorStats(RankSet({finishRank(builder)}), {}, GroupBy::Type, {}, {});
        COMPARE(stats.totalNs, 7);
        QVERIFY(!stats.rows.at(0).medianNs);
        COMPARE(codesOf(stats.diagnostics), "totals-only*1");
    }
};

STEPSCOPE_TEST(TestOperators)

} // namespace stepscope::test

#include "TestOperators.moc"
