#include "core/analysis/advice/Advice.h"
#include "core/analysis/steps/Steps.h"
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

    /// Plants faults, and expects exactly `rules`, with a saving or a one-off cost for `rule` within a tenth of
    /// `savingNs`.
    static void expect(const SampleFaults& faults, std::string_view rules, std::string_view rule, TimeNs savingNs,
                       std::string_view words)
    {
        const Advice advice = advise(simulatedRanks(faults), {}, {});
        COMPARE(rulesOf(advice), rules);
        const Finding& finding = *std::ranges::find(advice.findings, rule, &Finding::rule);
        const TimeNs claimedNs = finding.onceNs.value_or(finding.savingNs.value_or(0));
        QVERIFY2(std::abs(claimedNs - savingNs) <= savingNs / 10, std::to_string(claimedNs).c_str());
        QVERIFY2(contains(finding.title.text() + finding.detail.text(), words), finding.detail.text().c_str());
        QVERIFY(!finding.evidence.at(0).range.empty() && !finding.fix.empty());
    }

private slots:
    void aHealthyRunGetsNoFinding() { COMPARE(rulesOf(advise(simulatedRanks({}), {}, {})), ""); }
    void aFaultBelowOnePercentIsLeftOut()
    {
        COMPARE(rulesOf(advise(simulatedRanks({.hostWorkNs = 200'000}), {}, {})), "");
    }

    // Each step ends with a wait for the device, without which the host would be about 40 ms ahead.
    void hostBound()
    {
        expect({.hostWorkNs = 4'000'000}, "blocking call", "blocking call", 4'000'000, "aten::nonzero");
        expect({.hostWorkNs = 500'000'000}, "blocking call, host-bound", "host-bound", 460'000'000, "aten::nonzero");
    }
    void inputBound() { expect({.inputWaitNs = 5'000'000}, "input-bound", "input-bound", 5'000'000, "next batch"); }
    void blockingCall()
    {
        expect({.blockingNs = 2'000'000}, "blocking call", "blocking call", 2'000'000, "aclrtSynchronizeStream");
    }
    void allocatorStall()
    {
        expect({.allocationNs = 3'000'000}, "allocator stall", "allocator stall", 3'000'000, "aclrtMalloc");
    }
    void exposedCommunication()
    {
        expect({.exposedNs = 3'000'000}, "exposed communication", "exposed communication", 3'000'000, "AllReduce");
    }
    void straggler() { expect({.stragglerNs = 4'000'000}, "straggler", "straggler", 4'000'000, "wait for rank 1"); }
    void layoutAndCast()
    {
        expect({.layoutNs = 1'800'000}, "layout and cast", "layout and cast", 1'800'000, "TransData");
    }
    void aiCpuFallback() { expect({.aiCpuNs = 2'500'000}, "AI CPU fallback", "AI CPU fallback", 2'500'000, "Cumsum"); }
    // Each launch takes the host 26 µs, and its kernel 2.5 µs.
    void smallKernels() { expect({.smallKernels = 100}, "small kernels", "small kernels", 100 * 23'500, "Lerp"); }
    // The link takes 6.48 ms for what its like do in 1.66 ms, which costs only what compute does not hide.
    void slowLink()
    {
        expect({.slowLink = true}, "slow link", "slow link", 0, "from rank 1 to rank 2");
        expect({.exposedNs = 6'000'000, .slowLink = true}, "exposed communication, slow link", "slow link", 4'820'000,
               "carries");
    }
    // Three steps of six compute for 41.8 ms at nine tenths of the frequency.
    void throttling() { expect({.throttling = true}, "throttling", "throttling", 12'540'000, "from 1800 to 1620"); }
    void whatHappensOnceIsNotSpreadOverTheSteps()
    {
        // One step of six compiles for 30 ms, and computes 4.9 ms longer on its larger shapes.
        expect({.compileNs = 30'000'000}, "irregular step, recompilation", "recompilation", 30'000'000, "input shapes");
        expect({.compileNs = 30'000'000}, "irregular step, recompilation", "irregular step", 34'900'000, "Step 4");
        for (const Finding& finding : advise(simulatedRanks({.compileNs = 30'000'000}), {}, {}).findings)
            COMPARE(finding.savingNs.value(), 0);
    }

    void theExpectedSavingIsWhatTheRunWithoutTheFaultSaves()
    {
        const auto stepOf = [](const SampleFaults& faults) {
            return meanStep(stepStats(simulatedRanks(faults), {}, {})).durationNs;
        };
        for (const SampleFaults& faults :
             {SampleFaults{.inputWaitNs = 5'000'000}, SampleFaults{.blockingNs = 2'000'000},
              SampleFaults{.layoutNs = 1'800'000}, SampleFaults{.allocationNs = 3'000'000}}) {
            const TimeNs savedNs = stepOf(faults) - stepOf({});
            const Finding finding = advise(simulatedRanks(faults), {}, {}).findings.at(0);
            QVERIFY2(std::abs(finding.expectedNs.value() - savedNs) <= savedNs / 10, finding.rule.c_str());
        }
    }

    void aFindingNamesItsOperatorWithShapesAndSourceLine()
    {
        const Finding finding = advise(simulatedRanks({.aiCpuNs = 2'500'000}), {}, {}).findings.at(0);
        COMPARE(finding.where(), "aten::cumsum 4096 at model.py(38): forward");
    }

    void fixesFitWhatIsInUse()
    {
        const auto fixOf = [](const std::function<void(KinetoTrace&, double)>& addStep) {
            KinetoTrace trace;
            for (int step = 2; step < 6; ++step)
                addStep(trace.step(step, step * 10'000, 10'000), step * 10'000);
            return advise(RankSet({trace.rank()}), {}, {}).findings.at(0).fix.text();
        };
        const auto exchange = [](const std::string& region) {
            return [region](KinetoTrace& trace, double at) {
                trace.op("aten::mm", at, 5)
                    .launched("gemm", at, at, 5000)
                    .annotation(region, at + 10, 5)
                    .launched("ncclDevKernel_Generic", at + 11, at + 5000, 5000)
                    .annotation("Optimizer.step#SGD.step", at + 20, 5);
            };
        };
        QVERIFY(contains(fixOf(exchange("nccl:all_reduce")), "bucket"));
        QVERIFY(contains(fixOf(exchange("nccl:all_to_all")), "exchange"));
        QVERIFY(contains(fixOf(exchange("nccl:recv 1<-0")), "micro-batches"));
        QVERIFY(contains(fixOf([](KinetoTrace& trace, double at) {
                             const auto link = static_cast<int>(at);
                             trace.call("cudaGraphLaunch", at + 900, 10, link).kernel("gemm", at + 910, 9090, link);
                         }),
                         "replayed already"));
        QVERIFY(contains(fixOf([](KinetoTrace& trace, double at) {
                             trace.op("image::decode_jpeg", at, 8000).launched("gemm", at + 8000, at + 8001, 1999);
                         }),
                         "another thread"));
        QVERIFY(contains(fixOf([](KinetoTrace& trace, double at) {
                             trace.slice("gpu_memcpy", "Memcpy DtoD (Device -> Device)", 0, 7, at, 5000)
                                 .launched("gemm", at, at + 5000, 5000);
                         }),
                         "stay on the device"));
    }

    void aWaitAtTheEndOfASlowHostsStepSavesOnlyWhatItBlocks()
    {
        KinetoTrace trace;
        for (int step = 2; step < 6; ++step) {
            const double at = step * 10'000;
            trace.step(step, at, 10'000)
                .launched("gemm", at + 8999, at + 9000, 1000)
                .call("cudaDeviceSynchronize", at + 9000, 1000);
        }
        const Advice advice = advise(RankSet({trace.rank()}), {}, {});
        COMPARE(rulesOf(advice), "blocking call, host-bound");
        COMPARE(advice.findings[0].savingNs.value(), 8'000'000);
        COMPARE(advice.findings[1].savingNs.value(), 1'000'000);
    }

    void unrecordedTimeGivesNoAdvice()
    {
        const Advice advice =
            advise(RankSet({KinetoTrace().step(2, 0, 9000).launched("late", 900, 8000, 1000).rank()}), {}, {});
        COMPARE(rulesOf(advice), "");
        COMPARE(codesOf(advice.diagnostics), "one-step*1 unrecorded*1");
    }

    void aRankThatBeganItsOnlyStepLateIsNoStraggler()
    {
        std::vector<RankPtr> list;
        for (const int number : {0, 1}) {
            const double at = number * 4000;
            list.push_back(KinetoTrace(number)
                               .step(5, at, 10'000 - at)
                               .launched("gemm", at, at, 5000)
                               .launched("ncclAllReduce", at + 1, at + 5000, 5000 - at)
                               .rank());
        }
        const Advice advice = advise(RankSet(list), {}, {});
        const Finding& finding = *std::ranges::find(advice.findings, "straggler", &Finding::rule);
        COMPARE(finding.savingNs.value(), 0);
        COMPARE(finding.onceNs.value(), 4'000'000);
        COMPARE(advice.findings[0].savingNs.value(), 1'000'000);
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

    // Its exposed communication is all claimed by the slow link and the straggler.
    void theSamplesPlantedFaultsAreFoundLargestFirst()
    {
        const Advice advice = advise(Profile::open(sampleRun())->ranks(), {}, {});
        COMPARE(rulesOf(advice),
                "AI CPU fallback, blocking call, input-bound, irregular step, layout and cast, memory growth, "
                "recompilation, slow link, small kernels, straggler");
        QVERIFY(std::ranges::is_sorted(advice.findings, std::greater(), &Finding::savingNs));
    }
};

STEPSCOPE_TEST(TestAdvice)

} // namespace stepscope::test

#include "TestAdvice.moc"
