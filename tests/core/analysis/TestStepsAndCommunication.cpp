#include "core/analysis/advice/Compare.h"
#include "core/analysis/communication/Communication.h"
#include "core/analysis/steps/Steps.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

namespace stepscope::test {

class TestStepsAndCommunication : public QObject {
    Q_OBJECT

private slots:
    void deviceWorkIsClippedToTheStep()
    {
        const RankPtr rank = KinetoTrace()
                                 .step(1, 0, 100)
                                 .step(2, 100, 100)
                                 .kernel("a", 10, 30)
                                 .kernel("b", 20, 30, 0, 8)
                                 .kernel("ncclAllReduce", 40, 80, 0, 9)
                                 .slice("gpu_memcpy", "copy", 0, 7, 150, 10)
                                 .rank();
        const StepStats stats = stepStats(RankSet({rank}), {}, {});
        const Breakdown& first = stats.rows.at(0).parts;
        COMPARE(*first.computeNs, 40'000);
        COMPARE(*first.overlapNs, 10'000);
        COMPARE(*first.exposedCommunicationNs, 50'000);
        COMPARE(*first.idleNs, 10'000);
        COMPARE(*stats.rows.at(1).parts.idleNs, 80'000);
        COMPARE(stats.whole.at(0).span->durationNs(), 110'000);
    }

    void aHostOnlyTraceHasNoBreakdown()
    {
        const StepStats stats = stepStats(RankSet({KinetoTrace().step(1, 0, 100).rank()}), {}, {});
        QVERIFY(!stats.rows.at(0).parts.idleNs && !stats.whole.at(0).span);
        COMPARE(codesOf(stats.diagnostics), "no-kernels*1");
    }

    void onlyAStepFarAboveTheMedianIsAnOutlier()
    {
        const auto rows =
            stepRows(*KinetoTrace().step(1, 0, 100).step(2, 100, 104).step(3, 204, 160).step(4, 364, 98).rank(), {});
        COMPARE(std::ranges::count(rows, true, &StepRow::isOutlier), 1);
        QVERIFY(rows[2].isOutlier);
    }

    void waitsStragglersAndSkewNeedNoCommonClock()
    {
        std::vector<RankPtr> ranks;
        for (int number = 0; number < 3; ++number) {
            KinetoTrace trace(number);
            const double skew = number * 5000;
            const double duration = std::array{40, 10, 25}[number];
            for (const double end : {100, 200, 300})
                trace.kernel("ncclAllReduce", skew + end - duration, duration);
            trace.kernel("ncclBroadcast", skew + 400 + number * 77, 1);
            ranks.push_back(trace.rank());
        }
        const CommunicationStats stats = communicationStats(RankSet(ranks), {}, {});
        COMPARE(*stats.rows.at(0).waitNs, 30'000);
        COMPARE(*stats.rows[0].transitNs, 10'000);
        COMPARE(stats.stragglers.at(0).rank, 1);
        COMPARE(stats.stragglers[0].causedWaitNs, 3 * 45'000);
        COMPARE(stats.skews.at(2).skewNs, 10'000'000);
        COMPARE(stats.skews.at(2).matchCount, 3);
        QVERIFY(matchingCollective(*ranks[2], sliceNamed(*ranks[2], "ncclBroadcast"), *ranks[0]) ==
                sliceNamed(*ranks[0], "ncclBroadcast"));
    }

    void ranksThatDisagreeAreMatchedOnlyWhereTheyAgree()
    {
        const RankPtr first = KinetoTrace(0)
                                  .step(1, 0, 100)
                                  .step(2, 100, 100)
                                  .kernel("nccl", 10, 5)
                                  .kernel("nccl", 20, 5)
                                  .kernel("nccl", 110, 9)
                                  .rank();
        const RankPtr second =
            KinetoTrace(1).step(1, 0, 100).step(2, 100, 100).kernel("nccl", 20, 5).kernel("nccl", 115, 4).rank();
        const CommunicationStats stats = communicationStats(RankSet({first, second}), {}, {});
        QVERIFY(!stats.rows.at(0).waitNs);
        COMPARE(*stats.rows.at(2).waitNs, 5000);
        COMPARE(codesOf(stats.diagnostics), "collectives-differ*1");
    }

    void theSamplesSkewIsRecovered() { COMPARE(estimateSkews(simulatedRanks({}), {}).at(1).skewNs, kSampleSkewNs); }

    void runsOfDifferentLengthCompareForOneStep()
    {
        const RankSet base({KinetoTrace().step(1, 0, 100).kernel("gemm", 0, 50).kernel("old", 50, 10).rank()});
        const RankSet changed({KinetoTrace()
                                   .kernel("warm-up", 0, 9)
                                   .step(1, 10, 120)
                                   .step(2, 130, 120)
                                   .kernel("gemm", 10, 70)
                                   .kernel("gemm", 130, 80)
                                   .kernel("fresh", 210, 4)
                                   .rank()});
        const Comparison comparison = compare({base}, {changed}, GroupBy::Type, {}, {});
        COMPARE(*comparison.step.delta(), 20'000);
        COMPARE(*comparison.parts.at(0).delta(), 17'000);
        COMPARE(comparison.operators.size(), 3);
        COMPARE(comparison.operators[0].afterNs - comparison.operators[0].beforeNs, 25'000);
        QVERIFY(comparison.operators[1].isGone && comparison.operators[2].isNew);
        COMPARE(*comparison.operators[2].countAfter, 0.5);
    }
};

STEPSCOPE_TEST(TestStepsAndCommunication)

} // namespace stepscope::test

#include "TestStepsAndCommunication.moc"
