#include "core/analysis/causes/PathReport.h"
#include "core/analysis/causes/StepGraph.h"
#include "core/analysis/steps/Steps.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

#include <fmt/format.h>

namespace stepscope::test {

class TestCauses : public QObject {
    Q_OBJECT

    /// Of the gap from 20 to 120 µs, or up to a later kernel: each stretch, in microseconds.
    static std::string causesIn(KinetoTrace trace)
    {
        const RankPtr rank = trace.launched("first", 0, 10, 10).rank();
        std::string text;
        for (const Gap& gap : gapsOf(RankActivity(*rank, {}), {}, {}))
            text +=
                fmt::format("{}{} {} {}", text.empty() ? "" : "; ", gap.range.durationNs() / 1000, causeKey(gap.cause),
                            gap.behind == SliceId::None ? "-" : rank->name(rank->slice(gap.behind)));
        return text;
    }
    static std::string pathOf(const CriticalPaths& paths)
    {
        std::string text;
        for (const PathPiece& piece : paths.pieces)
            text += fmt::format("{} {}@{} {}; ", pieceKey(piece.work.kind), paths.nameOf(piece), piece.work.slice.rank,
                                piece.range.durationNs() / 1000);
        return text;
    }

    static TimeNs estimateOf(const RankSet& ranks, const Scales& scales)
    {
        return criticalPaths(ranks, {}, scales, {}).steps.at(0).estimatedNs;
    }

private slots:
    void eachInstantGetsTheFirstCauseThatHolds()
    {
        const KinetoTrace early = KinetoTrace().launched("next", 5, 120, 10);
        const KinetoTrace late = KinetoTrace().launched("next", 119, 120, 10);
        const auto around = [](const std::string& middle) {
            return "5 host cudaLaunchKernel; 80 " + middle + "; 15 host cudaLaunchKernel";
        };
        COMPARE(causesIn(early), "100 launch overhead cudaLaunchKernel");
        COMPARE(causesIn(KinetoTrace().launched("next", 49, 120, 10)),
                "30 host cudaLaunchKernel; 70 launch overhead cudaLaunchKernel");
        COMPARE(causesIn(KinetoTrace(early)
                             .call("cudaStreamWaitEvent", 3, 1, 5)
                             .slice("cuda_sync", "Stream Wait Event", 0, 7, 3, 1, R"("correlation": 5)")),
                "100 dependency Stream Wait Event");
        COMPARE(causesIn(KinetoTrace(late)
                             .annotation("enumerate(DataLoader)#n", 20, 40)
                             .slice("gpu_memcpy", "HtoD", 0, 8, 25, 95)),
                "40 data loading enumerate(DataLoader)#n; 60 copy HtoD");
        COMPARE(causesIn(KinetoTrace(late).call("cudaMalloc", 20, 99).slice("gpu_memcpy", "HtoD", 0, 8, 50, 70)),
                "30 allocation cudaMalloc; 70 copy HtoD");
        COMPARE(causesIn(KinetoTrace(late).call("cudaDeviceSynchronize", 25, 80)),
                around("synchronization cudaDeviceSynchronize"));
        COMPARE(causesIn(KinetoTrace(late).call("cuModuleLoadData", 25, 80)), around("compilation cuModuleLoadData"));
        COMPARE(causesIn(KinetoTrace(late).annotation("Python GC", 25, 80)), around("garbage collection Python GC"));
        COMPARE(causesIn(KinetoTrace(late).op("aten::item", 21, 90)), "100 host aten::item");
        COMPARE(causesIn(KinetoTrace(late).call("cudaMalloc", 25, 80, 0, 2)), "100 host cudaLaunchKernel");
        COMPARE(causesIn(KinetoTrace().kernel("next", 120, 10)), "100 unknown -");
    }

    void aLaunchedKernelThatDoesNotStartIsUnrecorded()
    {
        COMPARE(causesIn(KinetoTrace().launched("next", 57, 5020, 10)),
                "38 host cudaLaunchKernel; 4962 unrecorded cudaLaunchKernel");
        COMPARE(causesIn(KinetoTrace().launched("next", 19, 1020, 10)), "1000 launch overhead cudaLaunchKernel");
    }

    void launchesWhoseKernelsWereLostAreUnrecorded()
    {
        KinetoTrace trace = KinetoTrace().step(1, 0, 9000).launched("kept", 0, 10, 10);
        for (int index = 0; index < 10; ++index)
            trace.call("cudaLaunchKernel", 99 + 100 * index, 1, 50 + index);
        COMPARE(stepRows(*trace.rank(), {}).at(0).parts.unrecordedNs.value(), 8'900'000);
    }

    void theThreadThatIsWaitedForExplainsTheGap()
    {
        // The main thread resumes when the backward thread has freed its tensors.
        const RankPtr rank = KinetoTrace()
                                 .op("backward", 0, 5, 2)
                                 .launched("grad", 1, 10, 10, 7, 2)
                                 .op("free", 20, 80, 2)
                                 .call("cudaFree", 20, 80, 0, 2)
                                 .op("step", 105, 10)
                                 .launched("update", 106, 107, 5)
                                 .rank();
        const Gap gap = gapsOf(RankActivity(*rank, {}), {}, {}).at(0);
        COMPARE(causeKey(gap.cause), "allocation");
        COMPARE(gap.range.durationNs(), 80'000);
    }

    void causesAddUpToTheIdleTimeAndPathsTileTheStep()
    {
        const RankSet ranks = simulatedRanks({.inputWaitNs = 700'001,
                                              .blockingNs = 333'333,
                                              .compileNs = 9'000'000,
                                              .stragglerNs = 2'000'000,
                                              .smallKernels = 20});
        std::map<std::pair<int, std::int64_t>, TimeNs> idleNs;
        for (const GapTotal& total : gapStats(ranks, {}, false, {}).totals)
            idleNs[{total.rank, *total.step}] += total.totalNs;
        for (const StepRow& row : stepStats(ranks, {}, {}).rows)
            COMPARE(idleNs.at({row.rank, row.step.number}), *row.parts.idleNs);

        const CriticalPaths paths = criticalPaths(ranks, {}, {}, {});
        TimeNs nowNs = paths.steps.front().range.startNs;
        for (const PathPiece& piece : paths.pieces)
            COMPARE(std::exchange(nowNs, piece.range.endNs), piece.range.startNs);
        COMPARE(nowNs, paths.steps.at(kSampleSteps - 1).range.endNs);
        for (const PathStep& step : paths.steps)
            COMPARE(step.estimatedNs, step.range.durationNs());
    }

    void thePathRunsThroughTheDeviceWhereTheHostWaitsForIt()
    {
        const RankSet ranks({KinetoTrace()
                                 .step(1, 0, 200)
                                 .op("prepare", 0, 20)
                                 .launched("gemm", 20, 25, 100)
                                 .launched("side", 22, 26, 80, 8)
                                 .launched("relu", 24, 125, 40)
                                 .call("cudaDeviceSynchronize", 30, 140)
                                 .op("finish", 170, 30)
                                 .rank()});
        COMPARE(
            pathOf(criticalPaths(ranks, {}, {}, {})),
            "host prepare@0 20; runtime cudaLaunchKernel@0 1; launch gemm@0 4; kernel gemm@0 100; kernel relu@0 40; wait cudaDeviceSynchronize@0 5; host finish@0 30; ");
        COMPARE(estimateOf(ranks, {{"gemm", 2}}), 300'000);
        COMPARE(estimateOf(ranks, {{"side", 0.5}}), 200'000);
        COMPARE(estimateOf(ranks, {{"prepare", 0.5}}), 190'000);
        // The other stream then holds the step: it ends at 106 µs.
        COMPARE(estimateOf(ranks, {{"relu", 0}, {"gemm", 0.1}}), 141'000);
        COMPARE(codesOf(criticalPaths(ranks, {}, {{"typo", 2}}, {}).diagnostics), "unused-scale:typo*1");
    }

    void whatAFreeTakesAfterTheDeviceIsDoneIsItsOwn()
    {
        const RankSet ranks(
            {KinetoTrace().step(1, 0, 200).launched("gemm", 0, 5, 45).call("cudaFree", 10, 190).rank()});
        const CriticalPaths paths = criticalPaths(ranks, {}, {{"cudaFree", 0}}, {});
        VERIFY_HOLDS(pathOf(paths), "kernel gemm@0 45; runtime cudaFree@0 150; ");
        COMPARE(paths.steps.at(0).estimatedNs, 50'000);
    }

    void thePathFollowsAHandOverBetweenThreads()
    {
        const RankSet ranks({KinetoTrace()
                                 .step(1, 0, 300)
                                 .op("forward", 0, 50)
                                 .op("backward", 60, 180, 2)
                                 .op("optimizer", 250, 50)
                                 .rank()});
        COMPARE(
            pathOf(criticalPaths(ranks, {}, {}, {})),
            "host forward@0 50; host (untraced)@0 10; host backward@0 180; host (untraced)@0 10; host optimizer@0 50; ");
        COMPARE(estimateOf(ranks, {{"backward", 0.5}}), 210'000);
    }

    void thePathCrossesToTheRankThatArrivesLast()
    {
        std::vector<RankPtr> list;
        for (const int number : {0, 1}) {
            const double skew = number * 1000;
            const double work = number == 0 ? 20 : 70;
            list.push_back(KinetoTrace(number)
                               .step(1, skew, 100)
                               .launched("gemm", skew, skew + 1, work)
                               .launched("ncclAllReduce", skew + 1, skew + 1 + work, 90 - work)
                               .call("cudaDeviceSynchronize", skew + 2, 98)
                               .rank());
        }
        const RankSet ranks(list);
        COMPARE(
            pathOf(criticalPaths(ranks, {}, {}, {})),
            "runtime cudaLaunchKernel@1 1; kernel gemm@1 70; communication ncclAllReduce@0 20; wait cudaDeviceSynchronize@0 9; ");
        COMPARE(estimateOf(ranks, {{"communication", 0.5}}), 90'000);
        COMPARE(estimateOf(ranks, {{"compute", 0.5}}), 65'000);
    }

    void aWaitLeadsToTheWorkBeforeItsEventWasRecorded()
    {
        const auto pathWith = [](std::string_view waitArguments) {
            return pathOf(criticalPaths(RankSet({KinetoTrace()
                                                     .step(1, 0, 300)
                                                     .launched("awaited", 0, 5, 100, 8)
                                                     .call("cudaEventRecord", 2, 1, 900)
                                                     .launched("unrelated", 4, 6, 102, 9)
                                                     .call("cudaStreamWaitEvent", 6, 1, 901)
                                                     .slice("cuda_sync", "Stream Wait Event", 0, 7, 6, 1, waitArguments)
                                                     .launched("waiting", 8, 110, 190)
                                                     .rank()}),
                                        {}, {}, {}));
        };
        VERIFY_HOLDS(pathWith(R"("correlation": 901)"), "kernel unrelated");
        VERIFY_HOLDS(pathWith(R"("correlation": 901, "wait_on_cuda_event_record_corr_id": 900)"), "kernel awaited");
        VERIFY_HOLDS(pathWith(R"("correlation": 901, "wait_on_stream": 8)"), "kernel awaited");
    }

    void theReplayRunsThroughStepsUntilTheHostSetsThePace()
    {
        KinetoTrace trace;
        for (int step = 0; step < 6; ++step)
            trace.step(step, step * 300, 300).launched("gemm", step * 300, 10 + step * 1000, 1000);
        const RankSet ranks({trace.rank()});
        const auto fourthStep = [&](double factor, const Scope& scope = {}) {
            const CriticalPaths paths = criticalPaths(ranks, scope, {{"compute", factor}}, {});
            return *std::ranges::find(paths.steps, 4, &PathStep::step);
        };
        COMPARE(fourthStep(0.5).estimatedNs, 500'000);
        COMPARE(fourthStep(0.5, {.steps = StepRange{4, 4}}).estimatedNs, 500'000);
        QVERIFY(!fourthStep(0.5).isHostLimited && fourthStep(0.1).isHostLimited);
        COMPARE(fourthStep(0.1).estimatedNs, 300'000);
        COMPARE(fourthStep(2).estimatedNs, 2'000'000);
        VERIFY_HOLDS(codesOf(criticalPaths(ranks, {}, {{"compute", 0.1}}, {}).diagnostics), "host-limit");
    }

    void aLaunchThatFindsTheQueueFullIsNoHostWork()
    {
        // The queue holds 8 kernels of 200 µs, and a launch takes 5 µs where it has room.
        KinetoTrace trace;
        double nowUs = 0;
        for (int step = 0, kernel = 0; step < 5; ++step) {
            const double startUs = nowUs;
            for (const int end = kernel + 10; kernel < end; ++kernel) {
                const double returnUs = std::max(nowUs + 5, 10 + 200.0 * (kernel - 8) + 1);
                trace.call("cudaLaunchKernel", nowUs, returnUs - nowUs, kernel + 1)
                    .kernel("gemm", 10 + 200.0 * kernel, 200, kernel + 1);
                nowUs = returnUs;
            }
            trace.step(step, startUs, nowUs - startUs);
        }
        const PathStep step = criticalPaths(RankSet({trace.rank()}), {}, {{"compute", 0.5}}, {}).steps.at(3);
        COMPARE(step.range.durationNs(), 2'000'000);
        COMPARE(step.hostNs.value(), 50'000);
        COMPARE(step.estimatedNs, 1'000'000);
    }

    void thePathOfOneWindowCanBeCancelled()
    {
        const RankPtr rank = KinetoTrace().launched("gemm", 0, 5, 100).rank();
        const RankActivity activity(*rank, {});
        const Job job;
        const StepBatch batch{.range = *rank->span};
        QVERIFY(!StepGraph(activity, batch, job).pathOf(0).empty());
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(StepGraph(activity, batch, job)));
    }

    void stepsAloneAreEstimatedWithoutThePieces()
    {
        const RankSet ranks({KinetoTrace().step(1, 0, 20).launched("long", 5, 10, 800).rank()});
        const Scales halved{{"compute", 0.5}};
        const CriticalPaths whole = criticalPaths(ranks, {}, halved, {});
        const CriticalPaths steps = criticalPaths(ranks, {}, halved, {}, PathDetail::StepsOnly);
        QVERIFY(!whole.pieces.empty() && steps.pieces.empty());
        QVERIFY(whole.steps.at(0).estimatedNs < whole.steps.at(0).range.durationNs());
        COMPARE(steps.steps.at(0).estimatedNs, whole.steps.at(0).estimatedNs);
    }

    void totalsOfALongPathCountEachPieceOnce()
    {
        CriticalPaths paths;
        paths.ranks[0] = {};
        for (TimeNs index = 0; index < 250'000; ++index) {
            const TimeNs durationNs = index == 150'000 || index == 220'000 ? 9 : 2;
            paths.pieces.push_back({{index * 10, index * 10 + durationNs},
                                    {.kind = index % 5 == 0 ? PieceKind::Launch : PieceKind::Host, .slice = {0}}});
        }
        const std::vector<PathTotal> totals = pathTotals(paths);
        COMPARE(totals.size(), 2);
        COMPARE(totals[0].totalNs, 400'000);
        COMPARE(totals[1].count, 50'000);
        COMPARE(totals[1].totalNs, 100'014);
        COMPARE(totals[1].longest.range.startNs, 1'500'000);
        QCOMPARE(totals[0].percent, 100 * 400'000.0 / 500'014);
    }

    void edgesAgainstTimeAndCyclesAreDropped()
    {
        const RankSet ranks({KinetoTrace().step(1, 0, 900).launched("early", 800, 10, 5).rank()});
        const CriticalPaths paths = criticalPaths(ranks, {}, {}, {});
        COMPARE(codesOf(paths.diagnostics), "time-order*1");
        COMPARE(paths.steps.at(0).estimatedNs, 900'000);

        DependencyGraph graph;
        const auto a = graph.addPoint(5);
        const auto b = graph.addPoint(5);
        graph.addEdge(a, b, {});
        graph.addEdge(b, a, {});
        graph.seal();
        COMPARE(graph.droppedEdges(), 1);
        COMPARE(graph.pathTo(a).size(), 1);
    }
};

STEPSCOPE_TEST(TestCauses)

} // namespace stepscope::test

#include "TestCauses.moc"
