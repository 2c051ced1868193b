#include "core/analysis/ranks/Schedule.h"
#include "core/analysis/ranks/WaitedFor.h"
#include "core/import/ascend/AscendGroups.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"
#include "tests/synthetic/OpenedJob.h"

namespace stepscope::test {

class TestClusterFiles : public QObject {
    Q_OBJECT

    static Files joined(Files files, const Files& more)
    {
        files.insert(more.begin(), more.end());
        return files;
    }

    static Files ascendRank(int rank, std::string_view time = "20260101000000")
    {
        return inFolder(fmt::format("host_{}_{}_ascend_pt", 100 + rank, time), ascendTextProfile(rank));
    }

private slots:
    void subTasksNameARankThatWasNotProfiled()
    {
        const OpenedJob opened(ascendWaitingProfile());
        for (const RankSet& ranks : {opened.ranks(), opened.summaries()}) {
            const RankComparison comparison = compareRanks(ranks, {}, {});
            const WaitedFor waited = waitedFor(comparison).value();
            COMPARE(titleOf(waited).text(), "The other ranks wait for rank 6, which was not profiled");
            COMPARE(waited.costNs, 200'000); // The two planes wait side by side.
            COMPARE(comparison.communication.missingRanks, std::vector{4, 6});
            COMPARE(comparison.communication.rows.at(0).waitNs.value(), 50'000);
        }
    }

    void linksHaveGlobalRanksOrAreMarkedAsLocal()
    {
        const CommunicationStats named = communicationStats(OpenedJob(ascendWaitingProfile()).ranks(), {}, {});
        const LinkRow& row = named.links.at(0);
        QVERIFY(row.link.isGlobal);
        COMPARE(fmt::format("{} {}-{}", named.groups[row.groupIndex].name, row.link.source, row.link.target), "dp 0-2");

        const OpenedJob unnamed(without(ascendWaitingProfile(), "profiler_metadata"));
        const RankComparison comparison = compareRanks(unnamed.ranks(), {}, {});
        QVERIFY(!comparison.communication.links.at(1).link.isGlobal && !waitedFor(comparison));
        VERIFY_HOLDS(codesOf(comparison.diagnostics), "local-numbers");
    }

    void aCommunicatorsKeyHashesToItsGroup()
    {
        COMPARE(ascendGroupId("ab"), std::to_string((97ULL * 29 + 98) << 32 | (97 * 131 + 98)));
        COMPARE(ascendGroupId("1234"), "1234");
    }

    void theOutputOfClusterAnalysisOpensAlone()
    {
        const OpenedJob opened(ascendClusterTables());
        COMPARE(opened.profile->load(0, {}).value()->format, "ascend-cluster");
        const RankComparison comparison = compareRanks(opened.ranks(), {}, {});
        COMPARE(comparison.rows.size(), 4);
        COMPARE(comparison.communication.stragglers.at(0).rank, 1);
        COMPARE(comparison.communication.links.at(0).link.target, 1);
        const Schedule schedule = scheduleOf(comparison);
        COMPARE(schedule.stages.at(0).bubbleNs.value(), 300'000);
        COMPARE(schedule.heavy()->stage.value(), 1);
    }

    void theTablesAreNotCountedBesideTheirRanks()
    {
        Files files = ascendClusterTables();
        for (int rank = 0; rank < 4; ++rank)
            files = joined(files, ascendRank(rank));
        COMPARE(OpenedJob(files).profile->load(3, {}).value()->format, Opened(ascendTextProfile()).rank->format);
    }

    void theAnalyzersDatabaseOpensAlone()
    {
        const std::string database = ascendDatabaseProfile().at("ASCEND_PROFILER_OUTPUT/analysis.db");
        const Opened opened({{"PROF_1/analyze/communication_analyzer.db", database}});
        COMPARE(opened.rank->collectiveRecords.at(0).transitNs.value(), 100'000);
        COMPARE(opened.rank->linkRecords.at(0).bytes, 3'500'000);
    }

    void aDatabaseThatLostItsNamesCountsEachCollectiveOnce()
    {
        Files files = ascendDatabaseProfile();
        files["ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler.db"] =
            databaseBytes("CREATE TABLE STRING_IDS(id, value); CREATE TABLE TASK(startNs, endNs, globalTaskId);"
                          "CREATE TABLE COMMUNICATION_OP(opName, startNs, endNs);"
                          "INSERT INTO COMMUNICATION_OP VALUES (5, 1700000000000390000, 1700000000000700000);");
        const std::vector<Collective> all = collectivesOf(*Opened(files).rank);
        COMPARE(all.size(), 1);
        COMPARE(all[0].name, "hcom_allReduce__1_0_1");
        COMPARE(all[0].durationNs.value(), 310'000);
    }

    void nsightsReportsOfSeveralNodesAreOneRun()
    {
        const std::string report = nsightProfile().begin()->second;
        const std::size_t ranksOfOne = OpenedJob(nsightProfile()).ranks().numbers().size();
        const OpenedJob opened({{"node0.sqlite", report}, {"node1.sqlite", report}});
        COMPARE(opened.ranks().numbers().size(), 2 * ranksOfOne);
    }

    void aRankThatTwoFoldersClaimIsReportedAndNotBlamed()
    {
        Files files = ascendRank(1, "20250101000000");
        for (int rank = 0; rank < 3; ++rank)
            files = joined(files, ascendRank(rank));
        const RankComparison comparison = compareRanks(OpenedJob(files).ranks(), {}, {});
        COMPARE(comparison.rows.size(), 3);
        QVERIFY(comparison.communication.members.at(1).isClaimedTwice && !waitedFor(comparison));
        VERIFY_HOLDS(codesOf(comparison.diagnostics), "rank-claimed-twice");
    }
};

STEPSCOPE_TEST(TestClusterFiles)

} // namespace stepscope::test

#include "TestClusterFiles.moc"
