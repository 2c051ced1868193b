#include "core/analysis/advice/Advice.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "tests/support/ModelTrace.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestBusyAdvice : public QObject {
    Q_OBJECT

    static std::vector<Finding> findingsOf(const RankPtr& rank) { return advise(RankSet({rank}), {}, {}).findings; }

    static std::string rulesOf(const RankPtr& rank)
    {
        std::string rules;
        for (const Finding& finding : findingsOf(rank))
            rules += finding.rule + "; ";
        return rules;
    }

    /// An RMS norm as separate operators, each of 200 µs.
    static ModelTrace withNorm(double matmulDuration)
    {
        const std::string whole = "[[8192, 8192]]";
        ModelTrace trace;
        trace.call({.name = "aten::mm", .shapes = "[[8192, 8192], [8192, 8192]]", .duration = matmulDuration})
            .module("Norm_0")
            .enter("python_function", "model.py(3): norm");
        for (const char* name : {"aten::abs", "aten::pow", "aten::mean"})
            trace.call({.name = name, .shapes = whole, .duration = 200});
        trace.call({.name = "aten::rsqrt", .shapes = "[[8192, 1]]", .duration = 10}).leave(2);
        return trace;
    }

    static ModelTrace withRecomputation()
    {
        ModelTrace trace = tinyModel();
        trace.enter("cpu_op", "CheckpointFunctionBackward").module("Linear_0");
        return trace.call({.name = "aten::mm", .shapes = "[[8192, 8192], [8192, 8192]]", .duration = 2000}).leave(2);
    }

private slots:
    void aHealthyModelGetsNoFinding() { COMPARE(rulesOf(tinyModel().rank()), ""); }

    void lowPrecisionUnused()
    {
        ModelCall call{.name = "aten::mm",
                       .shapes = "[[4096, 4096], [4096, 4096]]",
                       .types = {"float", "float"},
                       .duration = 3000,
                       .kernel = "sgemm"};
        const Finding finding = findingsOf(ModelTrace().call(call).rank()).at(0);
        COMPARE(finding.rule, "low precision unused");
        COMPARE(finding.savingNs, 3'000'000);
        // The limit falls from 2051 µs to 139 µs.
        QVERIFY2(std::abs(finding.expectedNs.value() - 1'912'000) < 1000, std::to_string(*finding.expectedNs).c_str());
        COMPARE(finding.where(), "aten::mm [[4096,4096],[4096,4096]]");
        VERIFY_HOLDS(finding.fix.text(), "TF32");
        call.kernel = "gemm_tf32";
        COMPARE(rulesOf(ModelTrace().call(call).rank()), "");
    }

    void slowKernel()
    {
        ModelTrace trace = tinyModel();
        const Finding finding =
            findingsOf(
                trace.call({.name = "aten::mm", .shapes = "[[8192, 8191], [8191, 8192]]", .duration = 8000}).rank())
                .at(0);
        COMPARE(finding.rule, "slow kernel");
        QVERIFY(std::abs(finding.savingNs.value() - 6'000'000) < 1000);
        COMPARE(finding.fix.text(), "Its size 8191 is no multiple of 8. Pad it to 8192.");
    }

    void slowKernelsWithNoFasterLikeAreNoFinding() { COMPARE(rulesOf(tinyModel("gemm", 5).rank()), ""); }

    void aSlowKernelOnAscendNamesItsPipeAndItsBlocks()
    {
        const AscendKernel usual{"MatMulV2", "4096,4096;4096,4096", "DT_BF16;DT_BF16", "4096,4096", 600};
        const AscendKernel slow{.type = "MatMulV2",
                                .shapes = "2048,8192;8192,4096",
                                .types = usual.types,
                                .outputShapes = "2048,4096",
                                .duration = 3000,
                                .blocks = 4,
                                .mte1Ratio = 0.9};
        const Finding finding = findingsOf(Opened({{"kernel_details.csv", kernelDetailsOf({usual, slow})}}).rank).at(0);
        VERIFY_HOLDS(finding.detail.text(), "mte1, at 90.0%");
        VERIFY_HOLDS(finding.fix.text(), "block dim of 4 leaves some of the 20 cores idle");
    }

    void unfusedWork()
    {
        const Finding finding = findingsOf(withNorm(2000).rank()).at(0);
        COMPARE(finding.rule, "unfused work");
        // Half of the first operator's traffic, and all of the next two's.
        COMPARE(finding.savingNs, 500'000);
        VERIFY_HOLDS(finding.detail.text(), "256 MiB a step");
        VERIFY_HOLDS(finding.fix.text(), "norm");
        VERIFY_HOLDS(finding.where(), "model.py(3): norm");
        COMPARE(rulesOf(withNorm(20'000).rank()), "");
    }

    void recomputation()
    {
        const Finding finding = findingsOf(withRecomputation().holds(std::int64_t{10} << 30).rank()).at(0);
        COMPARE(finding.rule, "recomputation");
        QVERIFY(finding.savingNs == 2'000'000 && finding.expectedNs == 2'000'000);
        VERIFY_HOLDS(finding.detail.text(), "10.0 GiB");
        VERIFY_HOLDS(findingsOf(withRecomputation().rank()).at(0).detail.text(), "does not show how much memory");
        COMPARE(rulesOf(withRecomputation().holds(std::int64_t{70} << 30).rank()), "");
    }

    void setting()
    {
        const auto withVariables = [](std::string_view variables) {
            return Opened({{"a_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv",
                            kernelDetailsOf({{"Relu", "8", "FLOAT", "8"}})},
                           {"a_ascend_pt/profiler_info_0.json", "{}"},
                           {"a_ascend_pt/profiler_metadata.json",
                            fmt::format(R"({{"ENV_VARIABLES": {{{}}}}})", variables)}})
                .rank;
        };
        COMPARE(rulesOf(withVariables(
                    R"("ASCEND_LAUNCH_BLOCKING": "", "ASCEND_GLOBAL_LOG_LEVEL": "3", "ACLNN_CACHE_LIMIT": "100000")")),
                "");
        const Finding finding =
            findingsOf(withVariables(R"("ASCEND_LAUNCH_BLOCKING": "1", "ASCEND_GLOBAL_LOG_LEVEL": "0")")).at(0);
        COMPARE(finding.rule, "setting");
        COMPARE(finding.fix.text(), "Unset ASCEND_LAUNCH_BLOCKING. Set ASCEND_GLOBAL_LOG_LEVEL=3.");
        QVERIFY(!finding.savingNs);
    }

    void compilingJustInTimeIsASetting()
    {
        const auto withLaunches = [](int compiled, int prebuilt) {
            RankBuilder builder(0, "synthetic");
            const TrackId host = builder.track({.process = "CANN", .name = "Thread 1"});
            const auto add = [&](TrackId track, int index, std::string_view name, Role role,
                                 std::string_view core = {}) {
                builder.addSlice(track,
                                 {.startNs = TimeNs{10} * index,
                                  .durationNs = 5,
                                  .label = builder.label(
                                      {.name = builder.intern(name), .core = builder.intern(core), .role = role})});
            };
            add(builder.track({.process = "NPU", .name = "Stream 1", .side = Side::Device}), 0, "Relu", Role::Kernel,
                cores::kVector);
            add(host, 0, "aten::relu", Role::HostOperator);
            for (int index = 1; index <= compiled + prebuilt; ++index)
                add(host, index, index <= compiled ? "AscendCL@aclopCompileAndExecute" : "AscendCL@aclnnRelu",
                    Role::RuntimeCall);
            return rulesOf(finishRank(builder));
        };
        COMPARE(withLaunches(40, 5), "setting; ");
        COMPARE(withLaunches(40, 100), "");
    }
};
STEPSCOPE_TEST(TestBusyAdvice)

} // namespace stepscope::test

#include "TestBusyAdvice.moc"
