#include "core/analysis/advice/Advice.h"
#include "core/analysis/causes/CriticalPath.h"
#include "core/analysis/operators/Operators.h"
#include "core/analysis/steps/Steps.h"
#include "core/export/ChromeExport.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/summary/SummaryBody.h"
#include "core/summary/SummaryFile.h"
#include "tests/support/RandomJob.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"

#include <fmt/format.h>

namespace stepscope::test {

/// What must hold on any profile, on seeded random jobs.
class TestLaws : public QObject {
    Q_OBJECT

    RankPtr m_rank;
    RankSet m_ranks;
    std::vector<StepRow> m_steps;

    static Scope scopeOf(const StepRow& row) { return {.steps = StepRange{row.step.number, row.step.number}}; }

    static std::string figuresOf(const RankPtr& rank, const Scope& scope)
    {
        const StepRow row = stepRows(*rank, scope).at(0);
        return fmt::format("{} {} lag {}: {} {} {}; calls {}", row.step.range.startNs, row.step.range.durationNs(),
                           row.step.lagNs(), row.parts.computeNs.value_or(-1),
                           row.parts.exposedCommunicationNs.value_or(-1), row.parts.idleNs.value_or(-1),
                           operatorStats(RankSet({rank}), scope, GroupBy::Type, {}, {}).totalNs);
    }

    static std::string causesOf(const RankPtr& rank, const Scope& scope)
    {
        std::string text;
        for (const GapTotal& total : gapStats(RankSet({rank}), scope, false, {}).totals)
            text += fmt::format("{} {}; ", causeKey(total.cause), total.totalNs);
        return text;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 80; ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    void init()
    {
        QFETCH_GLOBAL(unsigned, seed);
        m_rank = randomJob(seed).rank();
        m_ranks = RankSet({m_rank});
        m_steps = stepRows(*m_rank, {});
        std::erase_if(m_steps, [](const StepRow& row) { return row.step.lacksKernels; });
        QVERIFY(!m_steps.empty());
    }

    void partsAndCausesFillEachStep()
    {
        TimeNs lastEndNs = 0;
        for (const StepRow& row : m_steps) {
            QVERIFY(row.step.range.startNs >= std::exchange(lastEndNs, row.step.range.endNs));
            COMPARE(*row.parts.computeNs + *row.parts.exposedCommunicationNs + *row.parts.idleNs,
                    row.step.range.durationNs());
            TimeNs idleNs = 0;
            for (const GapTotal& total : gapStats(m_ranks, scopeOf(row), false, {}).totals)
                idleNs += total.totalNs;
            COMPARE(idleNs, *row.parts.idleNs);
        }
    }

    void stepsHoldTheKernelsThatTheyLaunched()
    {
        for (const StepRow& row : m_steps) {
            for (const char* type : {"gemm", "update"}) {
                for (const OperatorRow& stream :
                     operatorStats(m_ranks, scopeOf(row), GroupBy::Stream, {.type = type}, {}).rows)
                    QVERIFY(stream.totalNs <= row.step.range.durationNs());
            }
        }
    }

    void savingsArePossibleAndNoIdleTimeIsClaimedTwice()
    {
        TimeNs mostIdleNs = 0;
        for (const StepRow& row : m_steps)
            mostIdleNs = std::max(mostIdleNs, *row.parts.idleNs);
        for (const Finding& finding : advise(m_ranks, {}, {}).findings) {
            QVERIFY(finding.percent <= 100 && finding.expectedNs <= finding.savingNs &&
                    finding.expectedNs.value_or(0) >= 0);
            QVERIFY(finding.rule == "exposed communication" || finding.savingNs <= mostIdleNs);
        }
        for (const StepRow& row : m_steps) {
            TimeNs claimedNs = 0;
            for (const Finding& finding : advise(m_ranks, scopeOf(row), {}).findings)
                claimedNs += finding.savingNs.value_or(0);
            QVERIFY(claimedNs <= *row.parts.idleNs + *row.parts.exposedCommunicationNs);
        }
    }

    void anExportTellsTheSame()
    {
        const ScratchFolder folder;
        for (const StepRow& row : m_steps) {
            QVERIFY(exportChromeTrace(m_ranks, folder.path() / "step.json", {.scope = scopeOf(row)}, {}));
            const RankPtr exported = importTraceFile(folder.path() / "step.json").value();
            COMPARE(figuresOf(exported, scopeOf(row)), figuresOf(m_rank, scopeOf(row)));
            COMPARE(causesOf(exported, scopeOf(row)), causesOf(m_rank, scopeOf(row)));
        }
    }

    void aSummaryTellsTheSame()
    {
        RankBuilder builder(0, "summary");
        QVERIFY(decodeSummary(encodeSummary(*m_rank, {}), kSummaryVersion, builder, {}));
        const RankPtr summary = finishRank(builder);
        for (const StepRow& row : m_steps)
            COMPARE(figuresOf(summary, scopeOf(row)), figuresOf(m_rank, scopeOf(row)));
    }

    void pathsTileTheirStepsAndAnUnscaledReplayChangesNothing()
    {
        const CriticalPaths paths = criticalPaths(m_ranks, {}, {{"compute", 1}}, {});
        std::map<const PathStep*, TimeNs> coveredNs;
        for (const PathPiece& piece : paths.pieces) {
            const PathStep& step = paths.stepOf(piece);
            COMPARE(piece.range.startNs, step.range.startNs + coveredNs[&step]);
            coveredNs[&step] += piece.range.durationNs();
        }
        for (const PathStep& step : paths.steps) {
            COMPARE(coveredNs[&step], step.range.durationNs());
            COMPARE(step.estimatedNs, step.range.durationNs());
        }
    }

    void halvingComputeSavesUntilTheHostSetsThePace()
    {
        const CriticalPaths paths = criticalPaths(m_ranks, {}, {{"compute", 0.5}}, {});
        for (const StepRow& row : m_steps) {
            const PathStep& step = *std::ranges::find(paths.steps, row.step.number, &PathStep::step);
            const TimeNs recordedNs = step.range.durationNs();
            QVERIFY(step.estimatedNs >= std::min(step.hostNs.value(), recordedNs));
            const bool isAllCompute = *row.parts.computeNs - *row.parts.overlapNs > recordedNs / 10 * 9;
            QVERIFY(!isAllCompute || step.isHostLimited || step.estimatedNs < recordedNs / 20 * 19);
        }
    }
};

STEPSCOPE_TEST(TestLaws)

} // namespace stepscope::test

#include "TestLaws.moc"
