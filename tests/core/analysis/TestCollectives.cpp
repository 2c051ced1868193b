#include "core/analysis/communication/Communication.h"
#include "core/base/Text.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

#include <fmt/format.h>

namespace stepscope::test {

class TestCollectives : public QObject {
    Q_OBJECT

    struct Call {
        std::string_view kind = "allreduce";
        double start = 100;
        double duration = 100;
        int inElements = 1000;
        int outElements = 1000;
        std::string_view group = "0";
        int groupSize = 2;
        std::string_view more;
    };

    /// As RCCL does, it runs each kind in one kernel.
    static RankPtr rankWith(int rank, std::initializer_list<Call> calls)
    {
        KinetoTrace trace(rank);
        for (const Call& call : calls) {
            trace.slice("kernel", "ncclDevKernel_Generic", 0, 20, call.start, call.duration,
                        fmt::format("\"Collective name\": \"{}\", \"dtype\": \"Float\", \"In msg nelems\": {}, "
                                    "\"Out msg nelems\": {}, \"Process Group Name\": \"{}\", \"Group size\": {}{}",
                                    call.kind, call.inElements, call.outElements, call.group, call.groupSize,
                                    call.more));
        }
        return trace.rank();
    }

    static CommunicationStats statsOf(std::vector<RankPtr> ranks)
    {
        return communicationStats(RankSet(std::move(ranks)), {}, {});
    }

    static TimeNs mostCausedNs(const CommunicationStats& stats)
    {
        return stats.stragglers.empty() ? 0 : stats.stragglers[0].causedWaitNs;
    }

private slots:
    void sizesAndBusBandwidthFollowNcclTests()
    {
        const CommunicationStats stats =
            statsOf({rankWith(0, {{.kind = "allreduce", .start = 100, .groupSize = 4},
                                  {.kind = "_allgather_base", .start = 300, .inElements = 250, .groupSize = 4},
                                  {.kind = "_reduce_scatter_base", .start = 500, .outElements = 250, .groupSize = 4},
                                  {.kind = "all_to_all", .start = 700, .groupSize = 4},
                                  {.kind = "broadcast", .start = 900, .groupSize = 4}})});
        std::string text;
        for (const Collective& each : stats.rows)
            text += fmt::format("{} {} {}; ", collectiveKey(each.kind), each.bytes.value(),
                                each.busBytesPerSecond().value() / 1e6);
        COMPARE(text, "all_reduce 4000 60; all_gather 4000 30; reduce_scatter 4000 30; all_to_all 4000 30; "
                      "broadcast 4000 40; ");
    }

    void theRootOfABroadcastIsNoStraggler()
    {
        const auto causedNs = [](std::string_view kind) {
            return mostCausedNs(
                statsOf({rankWith(0, {{.kind = kind, .duration = 10}}), rankWith(1, {{.kind = kind}})}));
        };
        COMPARE(causedNs("allreduce"), 90'000);
        COMPARE(causedNs("broadcast"), 0);
    }

    void ranksThatShareNoGroupDoNotMatch()
    {
        const CommunicationStats stats =
            statsOf({rankWith(0, {{.duration = 10, .group = "1"}}), rankWith(2, {{.group = "2"}})});
        COMPARE(mostCausedNs(stats), 0);
        QVERIFY(!stats.rows.at(1).waitNs);
    }

    void aProfilerThatStartedLateMatchesBySequence()
    {
        const CommunicationStats stats =
            statsOf({rankWith(0, {{.duration = 500, .more = ", \"Seq\": 7"}, {.start = 1000, .more = ", \"Seq\": 8"}}),
                     rankWith(1, {{.start = 1000, .more = ", \"Seq\": 8"},
                                  {.start = 2000, .duration = 900, .more = ", \"Seq\": 9"}})});
        COMPARE(mostCausedNs(stats), 0);
        COMPARE(stats.rows.at(1).waitNs.value(), 0);
        QVERIFY(!stats.rows.at(0).waitNs && !stats.rows.at(3).waitNs);
    }

    void aCutListOfMembersIsRebuilt()
    {
        const CommunicationStats stats = statsOf({rankWith(
            1, {{.groupSize = 40,
                 .more = ", \"Process Group Ranks\": \"[1, 9, 17, ..., 313]\", \"Global rank start\": 1, "
                         "\"Global rank stride\": 8, \"Process Group Description\": \"DATA_PARALLEL_GROUP\""}})});
        const Group& group = stats.groups.at(stats.rows.at(0).groupIndex);
        COMPARE(group.name, "dp");
        COMPARE(group.ranks.size(), 40);
        COMPARE(group.ranks.back(), 313);
    }

    void glooRunsItsCollectivesOnTheHost()
    {
        const auto withGloo = [](int rank, double start) {
            return KinetoTrace(rank).annotation("gloo:all_reduce", start, 500 - start).rank();
        };
        const CommunicationStats stats = statsOf({withGloo(0, 100), withGloo(1, 400)});
        QVERIFY(stats.rows.at(0).isOnHost && stats.rows.at(0).kind == CollectiveKind::AllReduce);
        COMPARE(stats.stragglers.at(0).rank, 1);
        COMPARE(mostCausedNs(stats), 300'000);
    }
};

STEPSCOPE_TEST(TestCollectives)

} // namespace stepscope::test

#include "TestCollectives.moc"
