#include "core/base/Text.h"
#include "core/query/Query.h"
#include "core/query/Schema.h"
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

    void anIndexFindsWhatAScanFinds_data()
    {
        QTest::addColumn<QString>("condition");
        for (const char* condition :
             {"b.rank = a.rank AND b.parent_id = a.id", "b.name = a.name AND b.step = a.step",
              "b.rank = a.rank AND b.track_id = a.track_id AND b.role = 'kernel'", "b.launcher_id = a.id",
              "b.start_ns >= a.start_ns AND b.start_ns < a.end_ns", "b.start_ns < a.end_ns AND b.end_ns > a.start_ns",
              "b.start_ns >= a.start_ns AND b.end_ns <= a.end_ns AND b.rank = a.rank", "b.start_ns > a.end_ns + 0.5",
              "b.duration_ns = a.duration_ns * 1.0", "b.step = a.step || ''", "b.name = upper(a.name) COLLATE NOCASE",
              "b.cube_ratio <= a.cube_ratio AND b.cube_ratio >= a.cube_ratio - 0.1", "b.depth IN (a.depth, 2)"})
            QTest::newRow(condition) << QString::fromUtf8(condition);
    }

    void anIndexFindsWhatAScanFinds()
    {
        QFETCH(QString, condition);
        const RankSet ranks = simulatedRanks({});
        const auto totalsOf = [&](const std::string& joinedOn) {
            const Table table =
                runQuery(ranks, {.steps = StepRange{2, 2}},
                         "SELECT count(*), total(a.id * b.id) FROM (SELECT * FROM slices WHERE id % 17 = 0) a "
                         "CROSS JOIN slices b ON " +
                             joinedOn,
                         {})
                    .value()
                    .table;
            return std::pair(std::get<std::int64_t>(table.cell(0, 0)), std::get<double>(table.cell(0, 1)));
        };
        // The function hides the condition from the table.
        const auto scanned = totalsOf("coalesce(" + condition.toStdString() + ", 0)");
        QVERIFY(scanned.first > 0);
        QVERIFY(totalsOf(condition.toStdString()) == scanned);
    }

    void aGroupingThatNeedsNoSortGivesTheSameRows()
    {
        const RankSet one = simulatedRanks({}).only({0});
        const auto rowsOf = [&](const std::string& key) {
            return jsonRows(runQuery(one, {},
                                     "SELECT " + key +
                                         " AS k, count(c.id) AS n FROM slices p LEFT JOIN slices c "
                                         "ON c.rank = p.rank AND c.parent_id = p.id WHERE p.side = 'host' GROUP BY 1",
                                     {})
                                .value()
                                .table);
        };
        for (const std::string column : {"p.name", "p.step", "p.input_shapes"})
            COMPARE(rowsOf(column), rowsOf("coalesce(" + column + ", NULL)"));
    }

    void rowsComeInBatches()
    {
        const auto query =
            RunningQuery::start(m_ranks, {}, "SELECT name FROM slices WHERE role = 'kernel'", {}).value();
        const QueryResult first = query->next(2).value();
        const QueryResult rest = query->next(2).value();
        QVERIFY(first.isCut && first.table.rowCount == 2 && !rest.isCut && rest.table.rowCount == 1);
        COMPARE(std::get<std::string>(rest.table.cell(0, 0)), "relu");
    }

    void theCommandsTablesAreTables()
    {
        COMPARE(answer("SELECT name, count, total_ns FROM ops ORDER BY 3 DESC"), "gemm,2,12000\nrelu,1,1000\n");
        COMPARE(answer("SELECT total_ns FROM ops_by_operator WHERE name = 'aten::mm'"), "5000\n");
        COMPARE(answer("SELECT k.rank, sum(k.duration_ns) + s.idle_ns FROM kernels k JOIN steps s USING (rank, step) "
                       "WHERE step = 1 GROUP BY 1"),
                "0,100000\n3,100000\n");
        for (const SqlTable& table : sqlTables())
            QVERIFY2(runQuery(m_ranks, {}, "SELECT * FROM " + table.name, {}), table.name.c_str());
    }

    void patternsMediansAndPercentiles()
    {
        COMPARE(answer("SELECT DISTINCT name FROM slices WHERE name REGEXP '^(ge|re).[mu]$'"), "gemm\nrelu\n");
        COMPARE(answer("SELECT 'a' REGEXP '('"), "regexp: missing ): (");
        COMPARE(answer("SELECT median(duration_ns), percentile(duration_ns, 75), percentile(duration_ns, 100) "
                       "FROM slices WHERE role = 'kernel'"),
                "5000,6000,7000\n");
        COMPARE(answer("SELECT median(value) FROM json_each('[1700000000000000001, 1700000000000000005, null]')"),
                "1700000000000000003\n");
        COMPARE(answer("SELECT median(value) FROM json_each('[1, 2.5, 4, 9]')"), "3.25\n");
        COMPARE(answer("SELECT median(id) FROM slices WHERE 0"), "\n");
        QVERIFY(contains(answer("SELECT percentile(id, 101) FROM slices"), "from 0 to 100"));
        QVERIFY(contains(answer("SELECT median(name) FROM slices"), "take numbers"));
    }

    void onlyListedFunctionsRun()
    {
        QVERIFY(contains(answer("SELECT fts3_tokenizer('simple')"), "fts3_tokenizer"));
        QVERIFY(!runQuery(m_ranks, {}, "SELECT sqlite_source_id()", {}));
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
