#include "core/analysis/causes/CriticalPath.h"
#include "core/analysis/steps/Steps.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

#include <fmt/format.h>

namespace stepscope::test {

class TestCauses : public QObject {
    Q_OBJECT

    /// Of the gap from 20 to 120 µs.
    static std::string causeIn(KinetoTrace trace)
    {
        const RankPtr rank = trace.launched("first", 0, 10, 10).rank();
        const Gap gap = gapsOf(RankActivity(*rank, {}), {}, {}).at(0);
        return fmt::format("{}: {}", causeKey(gap.cause),
                           gap.behind == SliceId::None ? "" : rank->name(rank->slice(gap.behind)));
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
    void eachGapGetsTheFirstCauseThatMatches()
    {
        const KinetoTrace early = KinetoTrace().launched("next", 5, 120, 10);
        const KinetoTrace late = KinetoTrace().launched("next", 115, 120, 10);
        COMPARE(causeIn(early), "launch overhead: cudaLaunchKernel");
        COMPARE(causeIn(KinetoTrace(early)
                            .call("cudaStreamWaitEvent", 3, 1, 5)
                            .slice("cuda_sync", "Stream Wait Event", 0, 7, 3, 1, R"("correlation": 5)")),
                "dependency: Stream Wait Event");
        COMPARE(causeIn(KinetoTrace(late).annotation("DataLoader", 20, 90).slice("gpu_memcpy", "HtoD", 0, 8, 25, 90)),
                "copy: HtoD");
        COMPARE(causeIn(KinetoTrace(late).annotation("enumerate(DataLoader)#next", 20, 90).call("cudaMalloc", 25, 80)),
                "data loading: enumerate(DataLoader)#next");
        COMPARE(causeIn(KinetoTrace(late).call("cudaDeviceSynchronize", 15, 90)),
                "synchronization: cudaDeviceSynchronize");
        COMPARE(causeIn(KinetoTrace(late).call("cudaMalloc", 25, 80)), "allocation: cudaMalloc");
        COMPARE(causeIn(KinetoTrace(late).call("cuModuleLoadData", 25, 80)), "compilation: cuModuleLoadData");
        COMPARE(causeIn(KinetoTrace(late).annotation("Python GC", 25, 80)), "garbage collection: Python GC");
        COMPARE(causeIn(KinetoTrace(late).op("aten::nonzero", 21, 90).call("cudaMalloc", 25, 30)),
                "host: aten::nonzero");
        COMPARE(causeIn(KinetoTrace(late).call("cudaMalloc", 25, 80, 0, 2)), "host: cudaLaunchKernel");
        COMPARE(causeIn(KinetoTrace().kernel("next", 120, 10)), "unknown: ");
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
    }

    void thePathOfOneWindowCanBeCancelled()
    {
        const RankPtr rank = KinetoTrace().launched("gemm", 0, 5, 100).rank();
        const RankActivity activity(*rank, {});
        const Job job;
        QVERIFY(!pathWithinRank(activity, *rank->span, job).empty());
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(pathWithinRank(activity, *rank->span, job)));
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
