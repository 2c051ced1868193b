#include "core/analysis/communication/Communication.h"
#include "core/analysis/operators/Operators.h"
#include "core/analysis/steps/Steps.h"
#include "core/base/Text.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/profile/Discovery.h"
#include "core/profile/Profile.h"
#include "core/sample/SampleRun.h"
#include "core/summary/Summarize.h"
#include "core/summary/SummaryBody.h"
#include "core/summary/SummaryFile.h"
#include "core/table/TableText.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Encoders.h"

#include <random>

namespace stepscope::test {

class TestSummaries : public QObject {
    Q_OBJECT

    static std::string answersOf(const RankSet& ranks)
    {
        std::string text;
        const TextSink sink = [&](std::string_view part) { text += part; };
        for (const Scope& scope : {Scope(), Scope{.steps = StepRange{2, 4}}}) {
            for (const Side side : {Side::Device, Side::Host}) {
                for (const GroupBy by : {GroupBy::Name, GroupBy::Shape, GroupBy::Scope, GroupBy::Stream})
                    writeJson(operatorsReport(operatorStats(ranks, scope, by, {side}, {})), sink);
            }
            for (const GroupBy by : {GroupBy::Class, GroupBy::Phase})
                writeJson(operatorsReport(operatorStats(ranks, scope, by, {}, {})), sink);
            writeJson(stepsReport(stepStats(ranks, scope, {})), sink);
            writeJson(communicationReport(communicationStats(ranks, scope, {})), sink);
        }
        return text;
    }

    static std::shared_ptr<Profile> open(const std::filesystem::path& path)
    {
        return Profile::open(discoverRuns(path).value().at(0), {false});
    }

    /// `w`, `k` or `f` for each rank of the share.
    static std::string summarizeInto(const std::shared_ptr<Profile>& profile, const std::filesystem::path& folder,
                                     const Share& share = {})
    {
        std::string letters;
        const Summaries summaries = summarize(profile->run(), profile->ranks(), folder, share, {}).value();
        for (const SummaryOutcome& outcome : summaries.ranks)
            letters += "wkf"[indexOf(outcome.status)];
        return letters;
    }

private slots:
    void summariesGiveTheSameAnswers()
    {
        const ScratchFolder folder;
        const auto sample = Profile::open(sampleRun());
        COMPARE(summarizeInto(sample, folder.path()), "ww");
        COMPARE(answersOf(open(folder.path())->ranks()), answersOf(sample->ranks()));
    }

    void aRerunDoesOnlyWhatIsMissingChangedOrDamaged()
    {
        const ScratchFolder folder;
        for (int rank = 0; rank < 5; ++rank)
            folder.write("in/rank" + std::to_string(rank) + ".json",
                         KinetoTrace(rank).launched("nccl", 1, 5, 9 - rank).json());
        const auto out = folder.path() / "out";
        COMPARE(summarizeInto(open(folder.path() / "in"), out, {0, 3}), "ww");
        QVERIFY(contains(open(out)->diagnostics().at(0).message.text(), "missing for rank 1-2, 4."));
        COMPARE(summarizeInto(open(folder.path() / "in"), out), "kwwkw");
        QVERIFY(open(out)->diagnostics().empty());
        QVERIFY(open(out)->load(2, {}).value()->summaryOf.ends_with("in/rank2.json"));

        folder.write("in/rank1.json", KinetoTrace(1).kernel("changed", 1, 1).json());
        std::filesystem::resize_file(out / "rank-2.stepscope",
                                     std::filesystem::file_size(out / "rank-2.stepscope") - 9);
        const std::string later = gzipBytes("{\"stepscope_summary\":99,\"rank\":3}\n?");
        folder.write("out/rank-3.stepscope", later);
        QVERIFY(contains(open(out)->load(3, {}).error().text(), "version 99"));
        COMPARE(summarizeInto(open(folder.path() / "in"), out), "kwwfk");
        COMPARE(readFile(out / "rank-3.stepscope").value(), later);
    }

    void aSourceOfTheSameSizeAndTimeIsToldByItsBytes()
    {
        const ScratchFolder folder;
        const auto file = folder.write("in/rank0.json", KinetoTrace().kernel("k", 1, 5).json());
        const auto written = std::filesystem::last_write_time(file);
        COMPARE(summarizeInto(open(file), folder.path() / "out"), "w");
        folder.write("in/rank0.json", KinetoTrace().kernel("k", 1, 7).json());
        std::filesystem::last_write_time(file, written);
        COMPARE(summarizeInto(open(file), folder.path() / "out"), "w");
    }

    void storedSummariesOfVersion1Open()
    {
        const auto profile = open(STEPSCOPE_TEST_DATA "/summaries/version-1");
        const OperatorStats operators = operatorStats(profile->ranks(), {}, GroupBy::Type, {}, {});
        COMPARE(operators.count, 1'944);
        COMPARE(operators.totalNs, 708'136'238);
        COMPARE(stepStats(profile->ranks(), {}, {}).rows.at(3).step.range.durationNs(), 89'166'487);
        const CommunicationStats communication = communicationStats(profile->ranks(), {}, {});
        COMPARE(communication.stragglers.at(0).causedWaitNs, 18'558'480);
        COMPARE(communication.links.size(), 36);
    }

    void storedSummariesOfVersion2Open()
    {
        const auto profile = open(STEPSCOPE_TEST_DATA "/summaries/version-2");
        const Step step = profile->load(0, {}).value()->steps.at(1);
        COMPARE(step.range.durationNs(), 500'000);
        COMPARE(step.marker.durationNs(), 100'000);
        COMPARE(kindKey(step.iteration.kind), "decode");
        const OperatorRow row = operatorStats(profile->ranks().only({1}), {}, GroupBy::Type, {}, {}).rows.at(0);
        COMPARE(row.metrics[metricNamed("cube_ratio")].value(), 0.75);
    }

    void storedSummariesOfVersion3Open()
    {
        const RankSet ranks = open(STEPSCOPE_TEST_DATA "/summaries/version-3")->ranks();
        const OperatorRow row = operatorStats(ranks.only({0}), {}, GroupBy::Operator, {}, {}).rows.at(0);
        COMPARE(row.name, "aten::mm");
        COMPARE(row.count, 24);
        const CommunicationStats communication = communicationStats(ranks, {}, {});
        COMPARE(communication.members.at(2).stage.value(), 1);
        const Collective& send = communication.rowsOf(1)[1];
        COMPARE(communication.groups[send.groupIndex].name, "pp");
        COMPARE(send.peer.value(), 3);
        COMPARE(send.bytes.value(), 8 << 20);
    }

    void metricsOfVersion1AreThoseOfTheSample()
    {
        const auto stored = open(STEPSCOPE_TEST_DATA "/summaries/version-1");
        const OperatorFilter matMul{.type = "MatMul"};
        const OperatorRow row = operatorStats(stored->ranks(), {}, GroupBy::Type, matMul, {}).rows.at(0);
        COMPARE(static_cast<float>(row.metrics[metricNamed("cube_ratio")].value()), 0.82F);
        COMPARE(static_cast<float>(row.metrics[metricNamed("memory_ratio")].value()), 0.4F);
        QVERIFY(row.metrics[metricNamed("flops")] > 1e14 && !row.metrics[metricNamed("scalar_ratio")]);
    }

    void aMetricOfALaterReleaseIsPassedOver()
    {
        RankBuilder source(0, "test");
        Detail detail;
        detail.metrics.set(metricNamed("cube_ratio"), 0.5);
        detail.metrics.set(metricNamed("vector_ratio"), 0.25);
        const LabelId label = source.label({.name = source.intern("k"), .role = Role::Kernel});
        source.addSlice(source.track({.name = "stream", .side = Side::Device}),
                        {.durationNs = 1, .label = label, .detail = source.detail(detail)});
        std::string body = encodeSummary(*finishRank(source), {});
        body.replace(body.find("cube_ratio"), 4, "warp");

        RankBuilder builder(0, "summary");
        QVERIFY(decodeSummary(body, kSummaryVersion, builder, {}));
        const RankPtr rank = finishRank(builder);
        const MetricValues& metrics = rank->detail(rank->slice(sliceNamed(*rank, "k"))).metrics;
        QVERIFY(!metrics[metricNamed("cube_ratio")]);
        COMPARE(metrics[metricNamed("vector_ratio")].value(), 0.25);
    }

    void aCutBodyIsRefusedAndAChangedOneStaysSafeToAnalyse()
    {
        const std::string body =
            encodeSummary(*KinetoTrace().step(2, 0, 50).op("op", 1, 9).launched("nccl", 2, 20, 5).rank(), {});
        std::mt19937 random(1);
        for (std::size_t place = 0; place < body.size(); ++place) {
            RankBuilder cut(0, "summary");
            QVERIFY(!decodeSummary(body.substr(0, place), kSummaryVersion, cut, {}));
            std::string changed = body;
            changed[place] = static_cast<char>(random());
            if (RankBuilder builder(0, "summary"); decodeSummary(changed, kSummaryVersion, builder, {}))
                QVERIFY(isUtf8(answersOf(RankSet({finishRank(builder)}))));
        }
    }
};

STEPSCOPE_TEST(TestSummaries)

} // namespace stepscope::test

#include "TestSummaries.moc"
