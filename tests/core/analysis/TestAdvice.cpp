#include "core/analysis/advice/Advice.h"
#include "core/base/Text.h"
#include "core/profile/Profile.h"
#include "core/sample/SampleRun.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

#include <fmt/format.h>

namespace stepscope::test {

class TestAdvice : public QObject {
    Q_OBJECT

    static std::string rulesOf(const Advice& advice)
    {
        std::set<std::string> rules;
        for (const Finding& finding : advice.findings)
            rules.insert(finding.rule);
        return fmt::format("{}", fmt::join(rules, ", "));
    }

    /// Plants faults, and expects exactly `rules`, with a saving for `rule` within a tenth of `savingNs`.
    static void expect(const SampleFaults& faults, std::string_view rules, std::string_view rule, TimeNs savingNs,
                       std::string_view words)
    {
        const Advice advice = advise(simulatedRanks(faults), {}, {});
        COMPARE(rulesOf(advice), rules);
        const Finding& finding = *std::ranges::find(advice.findings, rule, &Finding::rule);
        QVERIFY2(std::abs(*finding.savingNs - savingNs) <= savingNs / 10, std::to_string(*finding.savingNs).c_str());
        QVERIFY2(contains(finding.title.text() + finding.detail.text(), words), finding.detail.text().c_str());
        QVERIFY(!finding.evidence.at(0).range.empty() && !finding.fix.empty());
    }

private slots:
    void aHealthyRunGetsNoFinding() { COMPARE(rulesOf(advise(simulatedRanks({}), {}, {})), ""); }
    void aFaultBelowOnePercentIsLeftOut()
    {
        COMPARE(rulesOf(advise(simulatedRanks({.hostWorkNs = 200'000}), {}, {})), "");
    }

    void hostBound() { expect({.hostWorkNs = 4'000'000}, "host-bound", "host-bound", 4'000'000, "aten::nonzero"); }
    void inputBound() { expect({.inputWaitNs = 5'000'000}, "input-bound", "input-bound", 5'000'000, "next batch"); }
    void blockingCall()
    {
        expect({.blockingNs = 2'000'000}, "blocking call, host-bound", "blocking call", 2'000'000, "aten::item");
    }
    void allocatorStall()
    {
        expect({.allocationNs = 3'000'000}, "allocator stall", "allocator stall", 3'000'000, "aclrtMalloc");
    }
    void exposedCommunication()
    {
        expect({.exposedNs = 3'000'000}, "exposed communication", "exposed communication", 3'000'000, "AllReduce");
    }
    void straggler()
    {
        expect({.stragglerNs = 4'000'000}, "exposed communication, straggler", "straggler", 4'000'000,
               "wait for rank 1");
    }
    void layoutAndCast()
    {
        expect({.layoutNs = 1'800'000}, "layout and cast", "layout and cast", 1'800'000, "TransData");
    }
    void aiCpuFallback() { expect({.aiCpuNs = 2'500'000}, "AI CPU fallback", "AI CPU fallback", 2'500'000, "Cumsum"); }
    // Each launch takes the host 26 µs, and its kernel 2.5 µs.
    void smallKernels()
    {
        expect({.smallKernels = 100}, "host-bound, small kernels", "small kernels", 100 * 23'500, "Lerp");
    }
    // The link takes 6.48 ms for what its like do in 1.66 ms.
    void slowLink() { expect({.slowLink = true}, "slow link", "slow link", 4'820'000, "from rank 1 to rank 2"); }
    // Half of the steps compute for 41.8 ms at nine tenths of the frequency.
    void throttling() { expect({.throttling = true}, "throttling", "throttling", 2'090'000, "from 1800 to 1620"); }

    void recompilationAndTheIrregularStep()
    {
        // One step of six compiles for 30 ms, and computes 4.9 ms longer on its larger shapes.
        expect({.compileNs = 30'000'000}, "irregular step, recompilation", "recompilation", 5'000'000, "input shapes");
        expect({.compileNs = 30'000'000}, "irregular step, recompilation", "irregular step", 5'810'000, "Step 4");
    }

    void aCopyCountsOnlyWhereNoKernelRunsBesideIt()
    {
        for (const int kernelStart : {0, 60}) {
            KinetoTrace trace;
            trace.step(1, 0, 100)
                .slice("gpu_memcpy", "Memcpy HtoD", 0, 8, 0, 60)
                .kernel("gemm", kernelStart, 100 - kernelStart);
            const Advice advice = advise(RankSet({trace.rank()}), {}, {});
            COMPARE(rulesOf(advice), kernelStart == 0 ? "" : "exposed copy");
            QVERIFY(kernelStart == 0 || advice.findings[0].savingNs == 60'000);
        }
    }

    void memoryGrowthNeedsARiseInEachStep()
    {
        for (const std::int64_t riseBytes : {0, 8 << 20}) {
            KinetoTrace trace;
            for (int step = 1; step <= 5; ++step) {
                trace.step(step, step * 100, 100)
                    .raw(fmt::format(
                        R"({{"ph":"i","name":"[memory]","ts":{},"args":{{"Device Type":1,"Addr":{},"Bytes":{},"Total Allocated":{}}}}})",
                        step * 100 + 50, step, riseBytes, (1 << 30) + step * riseBytes));
            }
            const Advice advice = advise(RankSet({trace.rank()}), {}, {});
            COMPARE(rulesOf(advice), riseBytes == 0 ? "" : "memory growth");
            QVERIFY(riseBytes == 0 || contains(advice.findings[0].detail.text(), "8.00 MiB a step"));
        }
    }

    void theSamplesPlantedFaultsAreFoundLargestFirst()
    {
        const Advice advice = advise(Profile::open(sampleRun())->ranks(), {}, {});
        COMPARE(rulesOf(advice),
                "AI CPU fallback, blocking call, exposed communication, host-bound, input-bound, irregular step, "
                "layout and cast, memory growth, recompilation, slow link, small kernels, straggler");
        QVERIFY(std::ranges::is_sorted(advice.findings, std::greater(), &Finding::savingNs));
    }
};

STEPSCOPE_TEST(TestAdvice)

} // namespace stepscope::test

#include "TestAdvice.moc"
