#include "core/analysis/advice/Compare.h"
#include "core/analysis/steps/MarkerHint.h"
#include "core/analysis/steps/Steps.h"
#include "core/model/LaunchQueue.h"
#include "tests/app/cli/RunCommand.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestStepWindows : public QObject {
    Q_OBJECT

    /// `start+duration` of each window, in microseconds.
    static std::string windowsOf(const KinetoTrace& trace)
    {
        const RankPtr rank = trace.rank();
        std::string text;
        for (const Step& step : rank->steps)
            text += fmt::format("{}{}+{}", text.empty() ? "" : " ", step.range.startNs / 1000,
                                step.range.durationNs() / 1000);
        return text;
    }
    /// The host takes 100 µs for a step.
    static KinetoTrace lagging(double kernelUs)
    {
        KinetoTrace trace;
        for (int step = 0; step < 3; ++step)
            trace.step(step + 1, step * 100, 100).launched("gemm", step * 100, 10 + step * kernelUs, kernelUs);
        return trace;
    }
    /// Iterations of 1 ms with four equal layers, in which `mark` adds what tells them apart.
    static KinetoTrace unmarked(int count, const std::function<void(KinetoTrace&, double)>& mark)
    {
        KinetoTrace trace;
        for (int iteration = 0; iteration < count; ++iteration) {
            const double at = 1000 + iteration * 1000;
            for (int layer = 0; layer < 4; ++layer)
                trace.op("layer", at + 100 * layer, 50).launched("gemm", at + 100 * layer, at + 100 * layer + 5, 20);
            mark(trace, at);
        }
        return trace;
    }
    static CommandOutcome stepsOf(const std::string& json, std::vector<std::string> options)
    {
        const ScratchFolder folder;
        options.insert(options.begin(), {"steps", folder.write("trace.json", json).string(), "--json"});
        return runCommand(options);
    }

private slots:
    void aWindowFollowsTheDevice()
    {
        COMPARE(windowsOf(lagging(500)), "0+510 510+500 1010+500");
        const RankPtr rank = lagging(500).rank();
        COMPARE(rank->steps[1].marker.durationNs(), 100'000);
        COMPARE(rank->steps[1].lagNs(), 810'000);
        COMPARE(windowsOf(KinetoTrace().step(1, 0, 100).launched("gemm", 0, 10, 20)), "0+100");
    }

    void workFromBeforeTheRecordingHoldsBackTheFirstStepAndBelongsToNone()
    {
        const KinetoTrace trace = KinetoTrace().step(1, 0, 100).kernel("queued", 5, 295).launched("gemm", 0, 300, 50);
        COMPARE(windowsOf(trace), "300+50");
        const RankPtr rank = trace.rank();
        const SliceId queued = sliceNamed(*rank, "queued");
        QVERIFY(rank->stepOf(rank->trackOf(queued), rank->slice(queued)) == nullptr);
    }

    void aCollectiveThatRunsOnDoesNotHoldItsStepOpen()
    {
        COMPARE(windowsOf(lagging(500).launched("ncclAllReduce", 50, 400, 400, 9)), "0+510 510+500 1010+500");
    }

    void aSlowerDeviceIsARegression()
    {
        const Comparison comparison =
            compare({RankSet({lagging(500).rank()})}, {RankSet({lagging(1000).rank()})}, GroupBy::Type, {}, {});
        COMPARE(comparison.step.delta().value(), 500'000);
    }

    void aStepWithoutKernelsHasNoPartsAndStaysOutOfMeans()
    {
        const StepStats stats = stepStats(RankSet({lagging(80).step(4, 300, 900).rank()}), {}, {});
        QVERIFY(!stats.rows.at(3).parts.idleNs && !stats.rows[3].parts.computeNs);
        COMPARE(meanStep(stats).durationNs, 100'000);
        COMPARE(codesOf(stats.diagnostics), "step-without-kernels*1");
    }

    void theQueueCountsKernelsThatAreLaunchedAndWait()
    {
        const RankPtr rank = lagging(500).rank();
        std::string text;
        for (const Sample sample : launchQueueOf(*rank)->samples)
            text += fmt::format("{}:{} ", sample.timeNs / 1000, sample.value);
        COMPARE(text, "1:1 10:0 101:1 201:2 510:1 1010:0 ");
    }

    void anEnginesMarkerGivesKindRequestsAndTokens_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("execute_context_2(6144)_generation_3(3)") << QStringLiteral("mixed 5 6147");
        QTest::newRow("execute_context_1(888_788544)_generation_0(0)") << QStringLiteral("prefill 1 888");
        QTest::newRow("execute_32_context_0(sq0sk0sqsq0sqsk0)_generation_32(sq32sk55086sqsq32sqsk55086)")
            << QStringLiteral("decode 32 32");
        QTest::newRow("execute_new_0_cached_7") << QStringLiteral("decode 7 -1");
        QTest::newRow("step[EXTEND bs=15 toks=15360]") << QStringLiteral("prefill 15 15360");
        QTest::newRow("step[MIXED bs=2]") << QStringLiteral("mixed 2 -1");
    }

    void anEnginesMarkerGivesKindRequestsAndTokens()
    {
        QFETCH(QString, expected);
        const Iteration iteration =
            KinetoTrace().annotation(QTest::currentDataTag(), 0, 10).rank()->steps.at(0).iteration;
        COMPARE(fmt::format("{} {} {}", kindKey(iteration.kind), iteration.requests.value_or(-1),
                            iteration.tokens.value_or(-1)),
                expected.toStdString());
    }

    void anIterationLastsUntilTheNextButNotThroughAWaitForRequests()
    {
        KinetoTrace trace;
        for (const double at : {1000.0, 2000.0, 3000.0, 900'000.0}) {
            trace.annotation("execute_context_0(0)_generation_2(2)", at, 600)
                .annotation("step[DECODE bs=2]", at + 1, 500);
            trace.launched("gemm", at + 10, at + 20, 500).launched("sample", at + 700, at + 710, 40);
        }
        COMPARE(windowsOf(trace), "1000+1000 2000+1000 3000+750 900000+750");
        COMPARE(kindRows(stepRows(*trace.rank(), {})).at(0).tokens.value(), 8);
    }

    void aComparisonKeepsTheKindsApart()
    {
        // One prefill, and then decodes of 1 ms each.
        const auto served = [](double prefillUs, int decodes) {
            KinetoTrace trace;
            trace.annotation("execute_context_1(99)_generation_0(0)", 0, prefillUs).launched("gemm", 1, 5, 100);
            for (int i = 0; i < decodes; ++i) {
                const double at = prefillUs + 1000 * i;
                trace.annotation("execute_context_0(0)_generation_2(2)", at, 1000).launched("gemm", at, at + 5, 900);
            }
            return Subject{RankSet({trace.rank()})};
        };
        const Comparison comparison = compare(served(2000, 5), served(9000, 2), GroupBy::Type, {}, {});
        COMPARE(comparison.step.delta().value(), 0);
        COMPARE(comparison.operators.at(0).afterNs, 900'000);
        COMPARE(codesOf(comparison.diagnostics), "compared-kind*1");
        COMPARE(codesOf(compare(served(2000, 5), served(2000, 0), GroupBy::Type, {}, {}).diagnostics),
                "different-kinds*1");
    }

    void stepsAreInferredFromWhatComesOnceAnIteration()
    {
        for (const char* name :
             {"Optimizer.step#Adam.step", "enumerate(DataLoader)#Iter.__next__", "nn.Module: Sampler_0"}) {
            const KinetoTrace trace =
                unmarked(3, [name](KinetoTrace& each, double at) { each.annotation(name, at + 900, 50); });
            COMPARE(windowsOf(trace), "1900+1000 2900+1000");
            const StepStats stats = stepStats(RankSet({trace.rank()}), {}, {});
            COMPARE(sourceKey(stats.rows[0].step.source), "inferred");
            VERIFY_HOLDS(stats.diagnostics.at(0).message.text(), name);
        }
    }

    void layersMicroBatchesAndHalfIterationsAreNoSteps()
    {
        const KinetoTrace layers = unmarked(1, [](KinetoTrace&, double) {});
        COMPARE(windowsOf(layers), "");
        COMPARE(suggestedMarker(*layers.rank()), "layer");
        const auto load = [](KinetoTrace& trace, double at) {
            trace.annotation("enumerate(DataLoader)#Iter", at - 50, 10);
        };
        COMPARE(windowsOf(unmarked(4, load).annotation("Optimizer.step#Adam.step", 4900, 50)), "");
        const auto twice = [](KinetoTrace& trace, double at) {
            trace.annotation("Optimizer.step#Adam.step", at + 60, 10)
                .annotation("Optimizer.step#Adam.step", at + 900, 10);
        };
        COMPARE(windowsOf(unmarked(5, twice)), "");
    }

    void oneGraphGivesStepsAndTheGraphsOfLayersDoNot()
    {
        KinetoTrace trace;
        for (int index = 1; index <= 3; ++index)
            trace.call("cudaGraphLaunch", index * 100, 5, index).kernel("gemm", index * 100 + 10, 50, index);
        COMPARE(windowsOf(trace), "100+100 200+100");
        COMPARE(windowsOf(trace.launched("embedding", 10, 20, 5).launched("head", 400, 410, 5)), "");
    }

    void theUserChoosesTheMarker()
    {
        const std::string json = unmarked(3, [](KinetoTrace& trace, double at) {
                                     trace.annotation("Optimizer.step#SGD.step", at + 900, 50);
                                 }).json();
        const nlohmann::json chosen = stepsOf(json, {"--step-marker", "^lay"}).json();
        COMPARE(chosen["rows"].size(), 12);
        COMPARE(chosen["rows"][0]["source"].get<std::string>(), "marker");
        COMPARE(stepsOf(json, {}).json()["rows"].size(), 2);
        COMPARE(stepsOf(json, {"--step-marker", "none"}).json()["rows"].size(), 0);
        VERIFY_HOLDS(stepsOf(json, {"--step-marker", "absent"}).error,
                     "No slice's name matches the step marker absent");
        const CommandOutcome wrong = stepsOf(json, {"--step-marker", "layer("});
        COMPARE(wrong.status, 2);
        VERIFY_HOLDS(wrong.error, "missing )");
    }

    void theUserAddsCollectives()
    {
        const std::string json =
            KinetoTrace().step(1, 0, 100).launched("gemm", 0, 10, 20).launched("my_exchange", 2, 30, 40).json();
        COMPARE(stepsOf(json, {"--collective", "exchange"}).json()["rows"][0]["exposed_communication_ns"].get<int>(),
                40'000);
        COMPARE(stepsOf(json, {}).json()["rows"][0]["exposed_communication_ns"].get<int>(), 0);
    }

    void eachAnswerAboutACutRankSaysSo()
    {
        const ScratchFolder folder;
        const std::string json = lagging(500).json();
        const std::string file = folder.write("trace.json", json.substr(0, json.size() - 40)).string();
        for (const char* command : {"steps", "ops", "comm", "gaps", "path", "advise"})
            VERIFY_HOLDS(runCommand({command, file, "--json"}).out, "incomplete-rank");
    }
};

STEPSCOPE_TEST(TestStepWindows)

} // namespace stepscope::test

#include "TestStepWindows.moc"
