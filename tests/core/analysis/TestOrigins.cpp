#include "core/analysis/operators/Operators.h"
#include "core/analysis/steps/Steps.h"
#include "core/base/ReadableNames.h"
#include "core/import/support/UserRanges.h"
#include "tests/support/ModelTrace.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestOrigins : public QObject {
    Q_OBJECT

    /// `name: microseconds` for each row.
    static std::string timesBy(const RankPtr& rank, GroupBy by, const OperatorFilter& filter = {})
    {
        std::string text;
        for (const OperatorRow& row : operatorStats(RankSet({rank}), {}, by, filter, {}).rows)
            text += fmt::format("{}: {}; ", row.name, row.totalNs / 1000);
        return text;
    }

    /// An engine's capture for a number of tokens, with a matmul and an activation.
    static std::string captureOf(int tokens, double start)
    {
        KinetoTrace trace;
        trace.annotation(fmt::format("capture_{}_FULL", tokens), start, 100)
            .call("cudaStreamBeginCapture", start + 1, 1);
        trace.op("aten::mm", start + 10, 10, 1, fmt::format(R"("Input Dims": [[{}, 64], [64, 64]])", tokens))
            .call("cudaLaunchKernel", start + 12, 1, 1);
        trace.op("aten::silu", start + 30, 10)
            .call("cudaLaunchKernel", start + 32, 1, 2)
            .call("cudaStreamEndCapture", start + 50, 1);
        return trace.json();
    }

    static std::string replayOf(int tokens, const std::vector<std::string>& kernels)
    {
        KinetoTrace trace;
        trace.annotation(fmt::format("execute_context_0(0)_generation_{0}({0})", tokens), 5000, 100)
            .call("cudaGraphLaunch", 5001, 5, 9);
        double start = 5000;
        for (const std::string& kernel : kernels)
            trace.kernel(kernel, start += 10, 10, 9);
        return trace.json();
    }

    static std::string borrowedBy(const std::string& replay)
    {
        const Opened profile({{"run.json", replay},
                              {"capture_traces/a.json", captureOf(8, 0)},
                              {"capture_traces/b.json", captureOf(16, 200)}});
        return timesBy(profile.rank, GroupBy::OperatorShape);
    }

private slots:
    void deviceTimeGoesToOperatorsClassesAndPhases()
    {
        const RankPtr rank = tinyModel().rank();
        COMPARE(timesBy(rank, GroupBy::Operator),
                "aten::mm: 6000; aten::threshold_backward: 150; aten::relu: 100; aten::_foreach_add_: 50; ");
        COMPARE(timesBy(rank, GroupBy::Class), "matmul: 6000; elementwise: 250; optimizer: 50; ");
        COMPARE(timesBy(rank, GroupBy::Phase), "backward: 4150; forward: 2100; optimizer: 50; ");
        COMPARE(timesBy(rank, GroupBy::Phase, {.workClass = "elementwise"}), "backward: 150; forward: 100; ");
        const PhaseTimes phases = stepStats(RankSet({rank}), {}, {}).rows.at(0).phases;
        QVERIFY(phases.forwardNs == 2'100'000 && phases.backwardNs == 4'150'000 && phases.optimizerNs == 50'000);
    }

    void backwardWorkGoesToItsForwardModuleAndLine()
    {
        const RankPtr rank = tinyModel().rank();
        COMPARE(timesBy(rank, GroupBy::ModuleClass), "Linear: 6000; ReLU: 250; Optimizer.step#SGD.step: 50; ");
        const OperatorRow linear = operatorStats(RankSet({rank}), {}, GroupBy::Module, {}, {}).rows.at(0);
        COMPARE(linear.modulePath, "Block_0/Linear_0");
        COMPARE(linear.sourceLine, "model.py(7): forward");
        COMPARE(linear.phasesNs[indexOf(Phase::Backward)], 4'000'000);
        COMPARE(timesBy(rank, GroupBy::Operator, {.rows = {{GroupBy::Module, "ReLU_0"}}}),
                "aten::threshold_backward: 150; aten::relu: 100; ");
    }

    void aRecordedLinkStandsAboveSequenceNumbers()
    {
        KinetoTrace trace;
        trace.annotation("first", 0, 20).op("aten::mm", 1, 10, 1, R"("Sequence number": 5)");
        trace.annotation("second", 30, 20).op("aten::mm", 31, 10, 1, R"("Sequence number": 5)");
        trace.op("MmBackward0", 100, 20, 2, R"("Sequence number": 5)").launched("gemm", 105, 110, 7, 7, 2);
        COMPARE(timesBy(trace.rank(), GroupBy::Module), "second: 7; ");
        trace.raw(R"({"ph": "s", "id": 1, "pid": 100, "tid": 1, "ts": 1, "cat": "fwdbwd", "name": "fwdbwd"})");
        trace.raw(
            R"({"ph": "f", "id": 1, "pid": 100, "tid": 2, "ts": 100, "cat": "fwdbwd", "name": "fwdbwd", "bp": "e"})");
        COMPARE(timesBy(trace.rank(), GroupBy::Module), "first: 7; ");
    }

    void forwardWorkInTheBackwardPassIsRecomputed()
    {
        ModelTrace trace;
        trace.enter("cpu_op", "autograd::engine::evaluate_function: ReluBackward0", 2)
            .enter("cpu_op", "ReluBackward0", 2);
        trace.call({.name = "aten::relu", .duration = 30, .sequence = 0})
            .call({.name = "aten::threshold_backward"})
            .leave(2);
        COMPARE(timesBy(trace.rank(), GroupBy::Phase), "backward: 100; recompute: 30; ");
    }

    void wrappersArePassedOver()
    {
        ModelTrace trace;
        trace.enter("cpu_op", "aten::addmm").call({.name = "aclnnAddmm"}).leave();
        trace.enter("cpu_op", "aten::_convolution").call({.name = "Conv2D", .duration = 50}).leave();
        trace.enter("cpu_op", "CompiledFunction").call({.name = "triton_poi_fused_0", .duration = 10}).leave();
        COMPARE(timesBy(trace.rank(), GroupBy::Operator),
                "aten::addmm: 100; aten::_convolution: 50; triton_poi_fused_0: 10; ");
    }

    void workWithoutAnOperatorSaysWhy()
    {
        KinetoTrace trace;
        trace.kernel("early", 0, 40, 77).launched("bare", 50, 60, 30).kernel("stray", 100, 20);
        trace.call("cudaGraphLaunch", 120, 1, 5).kernel("replayed", 130, 10, 5);
        COMPARE(
            timesBy(trace.rank(), GroupBy::Operator),
            "(launched before the recording): 40; (no operator): 30; (no link to the host): 20; (replayed graph): 10; ");
        COMPARE(timesBy(trace.rank(), GroupBy::Phase), "unknown: 100; ");
        COMPARE(codesOf(operatorStats(RankSet({trace.rank()}), {}, GroupBy::OperatorShape, {}, {}).diagnostics),
                "graph-without-capture*1 no-operator*1 no-shapes*1");
    }

    void hostOperatorsShowWhatTheyLaunched()
    {
        const auto launchedBy = [rank = tinyModel().rank()](const char* name) {
            return operatorStats(RankSet({rank}), {}, GroupBy::Name, {.side = Side::Host, .name = name}, {})
                .rows.at(0)
                .deviceNs;
        };
        COMPARE(launchedBy("MmBackward0"), 4'000'000);
        COMPARE(launchedBy("cudaLaunchKernel"), 6'300'000);
    }

    void aReplayBorrowsFromTheCaptureOfItsPaddedSize()
    {
        COMPARE(borrowedBy(replayOf(8, {"gemm", "act"})), "aten::mm [[8,64],[64,64]]: 10; aten::silu: 10; ");
        COMPARE(borrowedBy(replayOf(9, {"gemm", "act"})), "aten::mm [[16,64],[64,64]]: 10; aten::silu: 10; ");
    }

    void aCaptureThatDoesNotFitLendsNothing()
    {
        COMPARE(borrowedBy(replayOf(17, {"gemm", "act"})), "(replayed graph): 20; ");
        COMPARE(borrowedBy(replayOf(8, {"act", "gemm"})), "(replayed graph): 20; ");
        COMPARE(borrowedBy(replayOf(8, {"gemm", "act", "act"})), "(replayed graph): 30; ");
    }

    void summariesAndExportsKeepTheOrigins()
    {
        const Files files{{"trace.json", tinyModel().json()}};
        for (const GroupBy by : {GroupBy::OperatorShape, GroupBy::Module, GroupBy::Phase}) {
            COMPARE(timesBy(Opened(summaryOf(files)).rank, by), timesBy(Opened(files).rank, by));
            COMPARE(timesBy(Opened(exportOf(files)).rank, by), timesBy(Opened(files).rank, by));
        }
    }

    void nvtxRangesGiveOperatorsAndShapes()
    {
        RankBuilder builder(0, "nsight");
        const TrackId thread = builder.track({.process = "Host", .name = "main"});
        addUserRange(builder, thread, {.startNs = 0, .durationNs = 5},
                     "aten::mm, seq = 3, op_id = 7, sizes = [[8, 4], [4, 2]], input_op_ids = [(1,0), (2,0)]", "nvtx");
        addUserRange(builder, thread, {.startNs = 10, .durationNs = 5}, "forward, layer 3", "nvtx");
        const Rank& rank = builder.rank();
        const std::span<const Slice> slices = builder.slicesOf(thread);
        COMPARE(rank.name(slices[0]), "aten::mm");
        QVERIFY(rank.label(slices[0]).role == Role::HostOperator && slices[0].link == 4);
        COMPARE(rank.text(rank.detail(slices[0]).inputShapes), "[[8,4],[4,2]]");
        COMPARE(rank.name(slices[1]), "forward, layer 3");
        QVERIFY(rank.label(slices[1]).role == Role::Annotation);
    }

    void kernelNamesAreReadable()
    {
        COMPARE(demangled("_ZN4blas4gemmIfEEvPT_"), "void blas::gemm<float>(float*)");
        COMPARE(readableName("_ZN4blas4gemmIfEEvPT_"), "gemm");
        COMPARE(readableName("_ZN5aiter8rms_normIDF16bLi256EEEvPT_"), "rms_norm");
        COMPARE(readableName(
                    "void at::(anonymous namespace)::each<4, at::BinaryFunctor<float, at::MulFunctor<float> > >(int)"),
                "each<BinaryFunctor, MulFunctor>");
        COMPARE(readableName("std::enable_if<((8)>(0)), void>::type vllm::add_norm<half, 8>(half*)"), "add_norm");
        for (const char* other : {"Memcpy HtoD (Pageable -> Device)", "(replayed graph)", "train.py(3): main", "_Z",
                                  "_Z99999999999999999999x", "execute_context_1(8)_generation_0(0)"})
            COMPARE(readableName(other), other);
    }
};
STEPSCOPE_TEST(TestOrigins)

} // namespace stepscope::test

#include "TestOrigins.moc"
