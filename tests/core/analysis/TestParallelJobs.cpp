#include "core/analysis/advice/Advice.h"
#include "core/analysis/communication/CommunicationTables.h"
#include "core/analysis/efficiency/Efficiency.h"
#include "core/analysis/ranks/RankTables.h"
#include "core/analysis/ranks/WaitedFor.h"
#include "core/base/Text.h"
#include "core/table/TableText.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"
#include "tests/synthetic/OpenedJob.h"
#include "tests/synthetic/ParallelJob.h"

namespace stepscope::test {

class TestParallelJobs : public QObject {
    Q_OBJECT

    static ParallelJob large() { return {.tensorSize = 8, .stageCount = 4, .dataSize = 16}; }
    static ParallelJob medium() { return {.tensorSize = 2, .stageCount = 4, .dataSize = 4}; }

    /// The titles of the findings that blame a part of the job, one a line.
    static std::string blameOf(const RankSet& ranks)
    {
        std::set<std::string> titles;
        for (const Finding& finding : advise(ranks, {}, {}).findings) {
            if (finding.rule == "straggler" || finding.rule.starts_with("slow ") ||
                contains(finding.title.text(), "computes longest"))
                titles.insert(finding.title.text());
        }
        return fmt::format("{}", fmt::join(titles, "\n"));
    }

    static std::string outliersOf(const RankSet& ranks)
    {
        std::string text;
        for (const RankRow& row : compareRanks(ranks, {}, {}).rows) {
            if (row.isOutlier && row.slowness != Slowness::SlowLink)
                text += fmt::format("{}: {};", row.rank, slownessKey(row.slowness));
        }
        return text;
    }

    static void expectFromTracesAndSummaries(const ParallelJob& job, std::string_view blame, std::string_view outliers)
    {
        const OpenedJob opened(job.files());
        for (const RankSet& ranks : {opened.ranks(), opened.summaries()}) {
            COMPARE(blameOf(ranks), blame);
            COMPARE(outliersOf(ranks), outliers);
        }
    }

    static void replaceIn(std::string& text, std::string_view from, std::string_view to)
    {
        text.replace(text.find(from), from.size(), to);
    }

private slots:
    void aHealthyJobOf512RanksHasNoCulprit() { expectFromTracesAndSummaries(large(), "", ""); }

    void aSlowDeviceAmong512IsNamed()
    {
        ParallelJob job = large();
        job.slowDevice = 203;
        expectFromTracesAndSummaries(job, "The other ranks wait for rank 203", "203: slow device;");
    }

    void aSlowLinkAmong512IsNamed()
    {
        ParallelJob job = large();
        job.slowSender = 141;
        expectFromTracesAndSummaries(job, "The link from rank 141 to rank 269 is slow", "");
    }

    void aHeavyStageAmong512IsNamed()
    {
        ParallelJob job = large();
        job.heavyStage = 2;
        expectFromTracesAndSummaries(job, "The pipeline waits for stage 2, which computes longest", "");
    }

    void moreWorkASlowHostAndASlowGroupAreToldApart()
    {
        ParallelJob loaded = medium();
        loaded.moreWork = 13;
        expectFromTracesAndSummaries(loaded, "The other ranks wait for rank 13", "13: more work;");
        ParallelJob starved = medium();
        starved.slowHost = 5;
        expectFromTracesAndSummaries(starved, "The other ranks wait for rank 5", "5: slow host;");
        ParallelJob congested = medium();
        congested.slowReducer = 13;
        COMPARE(blameOf(OpenedJob(congested.files()).ranks()), "Collectives are slow in the group dp (9, 11, 13, 15)");
    }

    // It computes for 24 ms a step, and the delay shows again in each of its groups.
    void aStragglerCostsNoMoreThanItsOwnExcess()
    {
        ParallelJob job = medium();
        job.slowDevice = 13;
        const TimeNs costNs = waitedFor(compareRanks(OpenedJob(job.files()).ranks(), {}, {})).value().costNs;
        QVERIFY2(costNs > 6'800'000 && costNs < 7'600'000, std::to_string(costNs).c_str());
    }

    // The formula leaves out the time of the transfers.
    void equalStagesLeaveTheBubbleOfTheirSchedule()
    {
        for (const int microBatches : {4, 9}) {
            ParallelJob job = medium();
            job.microBatches = microBatches;
            const Schedule schedule = scheduleOf(compareRanks(OpenedJob(job.files()).ranks(), {}, {}));
            COMPARE(schedule.stageCount.value(), 4);
            COMPARE(schedule.microBatches.value(), microBatches);
            COMPARE(schedule.explainedPercent().value(), 300.0 / (microBatches + 3));
            QVERIFY(std::abs(schedule.stages.at(0).bubblePercent().value() - *schedule.explainedPercent()) < 2);
        }
    }

    void theWaterfallHasTheBubbleAndTheWaitsAndAddsUp()
    {
        const OpenedJob opened(ParallelJob().files());
        const CommunicationStats communication = communicationStats(opened.ranks(), {}, {});
        for (const StepEfficiency& step : efficiencyOf(opened.ranks(), {}, {}, {}).steps) {
            const RankStepCommunication& known = *communication.of(step.rank, step.step);
            QVERIFY(step.waterfall.bubbleNs > 0 && step.waterfall.communicationNs > 0);
            COMPARE(step.waterfall.bubbleNs, known.bubbleNs.value());
            COMPARE(step.waterfall.waitNs, known.exposedWaitNs.value());
            TimeNs sumNs = 0;
            for (const WaterfallPart& part : partsOf(step.waterfall))
                sumNs += part.timeNs;
            COMPARE(sumNs, step.window.durationNs());
        }
    }

    void summariesGiveTheSameTables()
    {
        const auto tablesOf = [](const RankSet& ranks) {
            std::string text;
            const TextSink sink = [&](std::string_view part) { text += part; };
            writeJson(communicationReport(communicationStats(ranks, {}, {})), sink);
            writeJson(ranksReport(compareRanks(ranks, {}, {})), sink);
            return text;
        };
        const OpenedJob opened(ParallelJob{.slowDevice = 1}.files());
        COMPARE(tablesOf(opened.summaries()), tablesOf(opened.ranks()));
    }

    void whatAllWaitForIsNotBlamedOnOneOfThem()
    {
        const ParallelJob job{.tensorSize = 4, .stageCount = 1, .dataSize = 1, .slowDevice = 3};
        const OpenedJob opened(without(job.files(), "rank3"));
        COMPARE(blameOf(opened.ranks()), "");
        const CommunicationStats communication = communicationStats(opened.ranks(), {}, {});
        COMPARE(communication.missingRanks, std::vector{3});
        COMPARE(codesOf(communication.diagnostics), "missing-ranks*1");
    }

    void ranksThatDisagreeAboutAGroupGiveNoCulprit()
    {
        Files files = ParallelJob{.tensorSize = 4, .stageCount = 1, .dataSize = 1, .slowDevice = 3}.files();
        COMPARE(blameOf(OpenedJob(files).ranks()), "The other ranks wait for rank 3");
        replaceIn(files.at("rank1.pt.trace.json"), "[0, 1, 2, 3]", "[0, 1, 2, 7]");
        const OpenedJob opened(files);
        COMPARE(blameOf(opened.ranks()), "");
        VERIFY_HOLDS(codesOf(communicationStats(opened.ranks(), {}, {}).diagnostics), "group-differs");
    }

    void aSendWithNoReceiveIsReportedAndTheRestArePaired()
    {
        Files files = ParallelJob{.tensorSize = 1, .dataSize = 1}.files();
        replaceIn(files.at("rank1.pt.trace.json"), R"("cat": "kernel", "name": "ncclDevKernel_SendRecv")",
                  R"("cat": "other", "name": "lost")");
        const OpenedJob opened(files);
        const CommunicationStats communication = communicationStats(opened.ranks(), {}, {});
        VERIFY_HOLDS(codesOf(communication.diagnostics), "unpaired-transfer*1");
        const auto isUnpaired = [](const Collective& each) { return each.isTransfer() && !each.fullWaitNs; };
        COMPARE(std::ranges::count_if(communication.rows, isUnpaired), 1);
        COMPARE(blameOf(opened.ranks()), "");
    }
};

STEPSCOPE_TEST(TestParallelJobs)

} // namespace stepscope::test

#include "TestParallelJobs.moc"
