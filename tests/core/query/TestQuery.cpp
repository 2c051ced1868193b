#include "core/base/Text.h"
#include "core/query/Query.h"
#include "core/table/TableText.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

#include <thread>

namespace stepscope::test {

class TestQuery : public QObject {
    Q_OBJECT

    RankSet m_ranks{
        {KinetoTrace(0).step(1, 0, 100).op("aten::mm", 1, 9, 1, R"("note": "x<y")").launched("gemm", 2, 20, 5).rank(),
         KinetoTrace(3)
             .step(1, 0, 100)
             .step(2, 100, 50)
             .launched("gemm", 2, 20, 7)
             .launched("relu", 110, 120, 1)
             .rank()}};

    std::string answer(const std::string& sql, const Scope& scope = {})
    {
        const auto result = runQuery(m_ranks, scope, sql, {});
        if (!result)
            return result.error().text();
        std::string text;
        writeCsv(result->table, [&](std::string_view part) { text += part; });
        return text.substr(text.find('\n') + 1);
    }

private slots:
    void tablesHoldEveryRank()
    {
        COMPARE(answer("SELECT rank, sum(duration_ns) FROM slices WHERE role = 'kernel' GROUP BY 1"),
                "0,5000\n3,8000\n");
        COMPARE(answer("SELECT name FROM slices WHERE side = 'device'", {.steps = StepRange{2, 2}}), "relu\n");
        COMPARE(answer("SELECT step, idle_ns FROM steps WHERE rank = 3;"), "1,93000\n2,49000\n");
        COMPARE(answer("SELECT count(*) FROM slices WHERE rank = 'none' OR id = -1"), "0\n");
        COMPARE(answer("SELECT count(*), sum(recorded) FROM flows"), "3,0\n");
    }

    void slicesJoinOnTheirIdsAndGiveArguments()
    {
        COMPARE(
            answer(
                "SELECT op.name, op.self_ns, op.args ->> 'note' FROM slices k JOIN slices op ON op.rank = k.rank AND op.id = k.operator_id WHERE k.name = 'gemm'"),
            "aten::mm,8000,x<y\n");
    }

    void aRowWithASliceLeadsToIt()
    {
        const Table table =
            runQuery(m_ranks, {}, "SELECT rank, id FROM slices WHERE name = 'relu' UNION ALL SELECT 3, 99999", {})
                .value()
                .table;
        QVERIFY(table.target(0)->slice == sliceNamed(*m_ranks.load(3, {}), "relu"));
        QVERIFY(!table.target(1));
    }

    void everyExampleRuns()
    {
        for (const QueryExample& example : queryExamples())
            QVERIFY2(runQuery(simulatedRanks({}), {}, example.sql, {}).value().table.rowCount > 0, example.sql.c_str());
    }

    void onlyOneReadingStatementRuns()
    {
        const ScratchFolder folder;
        const std::string file = (folder.path() / "new.db").string();
        COMPARE(answer("SELECT nothing FROM"), "near \"nothing\": syntax error");
        for (const std::string& sql :
             {std::string("DELETE FROM slices"), std::string("CREATE TABLE t(a)"), std::string("SELECT 1; SELECT 2"),
              std::string(" -- nothing"), "ATTACH '" + file + "' AS other", "VACUUM INTO '" + file + "'"})
            QVERIFY2(!runQuery(m_ranks, {}, sql, {}), sql.c_str());
        QVERIFY(std::filesystem::is_empty(folder.path()));
    }

    void anEndlessQueryCanBeCancelledOrCut()
    {
        const std::string endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";
        QVERIFY(runQuery(m_ranks, {}, endless + "SELECT i FROM n", {}, 10).value().isCut);
        const Job job;
        const std::jthread canceller([&] { job.cancel(); });
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 static_cast<void>(runQuery(m_ranks, {}, endless + "SELECT max(i) FROM n", job)));
    }

    void argumentsOfAFileThatHasGoneAreAnErrorAndNotNull()
    {
        const ScratchFolder folder;
        const auto path = folder.write("gone.json", KinetoTrace().op("a", 1, 9, 1, R"("k": 1)").json());
        const RankSet ranks({importTraceFile(path).value()});
        std::filesystem::remove(path);
        QVERIFY(runQuery(ranks, {}, "SELECT name FROM slices", {}));
        const auto result = runQuery(ranks, {}, "SELECT args FROM slices", {});
        QVERIFY(!result && contains(result.error().text(), "gone.json: The file has gone"));
    }
};

STEPSCOPE_TEST(TestQuery)

} // namespace stepscope::test

#include "TestQuery.moc"
