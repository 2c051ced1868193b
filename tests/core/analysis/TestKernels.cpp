#include "core/analysis/operators/Kernels.h"
#include "core/analysis/operators/Operators.h"
#include "core/table/TableText.h"
#include "tests/support/ModelTrace.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestKernels : public QObject {
    Q_OBJECT

    static std::string columnOf(const Table& table, std::string_view key)
    {
        std::string text;
        for (std::size_t row = 0; row < table.rowCount; ++row)
            text += exactText(table.cell(row, table.columnOf(key).value()), CellKind::Text) + "|";
        return text;
    }

    static Table listed(const RankPtr& rank, const KernelListing& listing = {}, const OperatorFilter& filter = {})
    {
        return kernelsReport(RankSet({rank}), {}, filter, listing, {}).sections.at(0).table;
    }

    static Files ascendTable()
    {
        return {{"kernel_details.csv",
                 kernelDetailsOf({{"MatMulV2", "8,8;8,8", "FLOAT;FLOAT", "8,8", 100, "ND;FRACTAL_NZ", "ND", 20, 0.25},
                                  {"Conv2D", "1", "FLOAT16", "2", 50, "NC1HWC0", "NCHW", 4, 0.75},
                                  {"MatMulV2", "8,8;8,8", "FLOAT;FLOAT", "8,8", 300, "ND;ND", "ND", 16, 0.625}})}};
    }

private slots:
    void allThatATableRecordsIsKeptInSummariesAndExportsToo()
    {
        for (const Files& files : {ascendTable(), summaryOf(ascendTable()), exportOf(ascendTable())}) {
            const Table table = listed(Opened(files).rank);
            COMPARE(columnOf(table, "block_dim"), "20|4|16|");
            COMPARE(columnOf(table, "input_formats"), "ND;FRACTAL_NZ|NC1HWC0|ND;ND|");
            COMPARE(columnOf(table, "output_shapes"), "8,8|2|8,8|");
            COMPARE(columnOf(table, "fixpipe_ratio"), "0.125|0.125|0.125|");
            COMPARE(columnOf(table, "limiting_pipe"), "cube|mte1|mte1|");
        }
    }

    void aTypesPipesAreWeightedByTime()
    {
        const Table table =
            operatorsTable(operatorStats(RankSet({Opened(ascendTable()).rank}), {}, GroupBy::Type, {}, {}));
        COMPARE(columnOf(table, "mte1_ratio"), "0.53125|0.75|");
        COMPARE(columnOf(table, "limiting_pipe"), "mte1|mte1|");
    }

    void sortsLimitsAndFilters()
    {
        const RankPtr rank = Opened(ascendTable()).rank;
        COMPARE(columnOf(listed(rank, {"mte1_ratio", 2}), "duration_ns"), "50000|300000|");
        COMPARE(columnOf(listed(rank, {"type"}), "duration_ns"), "50000|100000|300000|");
        COMPARE(columnOf(listed(rank, {}, {.workClass = "matmul"}), "duration_ns"), "100000|300000|");
    }

    void aGpuKernelHasItsLaunchAndItsOrigin()
    {
        KinetoTrace trace;
        trace.annotation("encoder", 0, 20)
            .op("aten::mm", 1, 10, 1, R"("Input Dims": [[2, 3], [3, 4]])")
            .call("cudaLaunchKernel", 2, 1, 5);
        trace.slice("kernel", "_Z4gemmv", 0, 7, 30, 5,
                    R"("correlation": 5, "grid": [4, 2, 1], "est. achieved occupancy %": 50, "queued": 9)");
        const Table table = listed(trace.rank(), {.withArguments = true});
        COMPARE(columnOf(table, "name") + columnOf(table, "grid") + columnOf(table, "occupancy"),
                "_Z4gemmv|[4,2,1]|0.5|");
        COMPARE(columnOf(table, "operator") + columnOf(table, "module") + columnOf(table, "input_shapes"),
                "aten::mm|encoder|[[2,3],[3,4]]|");
        VERIFY_HOLDS(columnOf(table, "args"), "queued");
    }

    void aDatabaseHasItsBlocksAndMayHaveSwappedColumns()
    {
        const Opened profile({{"ascend_pytorch_profiler_0.db", databaseBytes(R"sql(
CREATE TABLE STRING_IDS(id, value);
INSERT INTO STRING_IDS VALUES (1,'Relu'),(2,'AI_VECTOR_CORE'),(3,'aten::relu'),(4,'float'),(5,'8,16'),(6,'aiv_mte3_ratio'),(7,'NCHW');
CREATE TABLE TASK(startNs, endNs, globalTaskId, taskType);
INSERT INTO TASK VALUES (100,200,1,2);
CREATE TABLE COMPUTE_TASK_INFO(name, globalTaskId, taskType, blockDim, blockNum, inputFormats);
INSERT INTO COMPUTE_TASK_INFO VALUES (1,1,2,7,48,7);
CREATE TABLE TASK_PMU_INFO(globalTaskId, name, value);
INSERT INTO TASK_PMU_INFO VALUES (1,6,0.5);
CREATE TABLE PYTORCH_API(startNs, endNs, globalTid, name, inputShapes, inputDtypes);
INSERT INTO PYTORCH_API VALUES (10,20,1,3,4,5);)sql")}});
        const Table table = listed(profile.rank);
        COMPARE(columnOf(table, "block_dim") + columnOf(table, "input_formats") + columnOf(table, "limiting_pipe"),
                "48|NCHW|mte3|");
        COMPARE(profile.shapes("aten::relu"), "8,16");
    }
};
STEPSCOPE_TEST(TestKernels)

} // namespace stepscope::test

#include "TestKernels.moc"
