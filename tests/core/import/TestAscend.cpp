#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {
namespace {

void checkAscendCommunication(const Rank& rank)
{
    COMPARE(rank.collectiveRecords.size(), 1);
    const CollectiveRecord& record = rank.collectiveRecords[0];
    COMPARE(fmt::format("{} {} {} {} {} {}", record.name, record.group, *record.step, *record.waitNs, *record.transitNs,
                        *record.bytes),
            "hcom_allReduce__1_0_1 99 7 50000 100000 3500000");
    COMPARE(rank.linkRecords.size(), 1);
    const LinkRecord& link = rank.linkRecords[0];
    COMPARE(fmt::format("{}-{} {} {} {}", link.source, link.target, link.transport, link.bytes, link.transitNs),
            "0-1 HCCS 3500000 120000");
    COMPARE(rank.stepTotals.at(0).exposedCommunicationNs.value(), 300'000);
}

std::string memoryCurvesOf(const Rank& rank)
{
    std::string text;
    for (const MemorySeries& series : rank.resources.memory)
        text += fmt::format("{} {} {} {};", series.device, series.component, series.name,
                            rank.counter(series.counter).samples[0].value);
    return text;
}

} // namespace

class TestAscend : public QObject {
    Q_OBJECT

private slots:
    void kernelRowsDescribeTheTimeline()
    {
        const Opened profile(ascendTextProfile());
        COMPARE(profile.problems(), "");
        COMPARE(profile.rank->sliceCount(), 6);
        COMPARE(profile.slice("aclnnMm").startNs, kEpochNs + 100'123);
        COMPARE(profile.kind("aclnnMm"), "kernel MatMulV2 AI Core");
        COMPARE(profile.kind("aclnnRelu"), "kernel Relu Vector");
        COMPARE(profile.kind("_1_0_1"), "collective hcom_allReduce_ HCCL");
        COMPARE(profile.rank->role(profile.slice("wrapper")), Role::Other);
        COMPARE(profile.shapes("aclnnMm"), "32,64;64,8");
        COMPARE(profile.rank->detail(profile.slice("aclnnMm")).metrics[metricNamed("cube_ratio")].value(), 0.75);
        COMPARE(profile.argument("aclnnMm", "Task Id") + profile.argument("aclnnMm", "Stream ID"), "52");
        QVERIFY(profile.rank->operatorTotals.empty());
        checkAscendCommunication(*profile.rank);
    }

    void aLongTableKeepsEachRowWithItsOwnValues()
    {
        std::string table = "Op Name,Task Type,Task Start Time(us),Task Duration(us),Input Shapes,Task ID\n";
        for (int row = 0; row < 20'000; ++row)
            table += fmt::format("op{0}_,AI_CORE,{1},1,{0};7,{0}\n", row,
                                 row == 9000 ? "soon" : std::to_string(2 * row + 1));
        const Opened profile(Files{{"op_summary_1.csv", table}});
        COMPARE(profile.rank->sliceCount(), 19'999);
        VERIFY_HOLDS(profile.problems(), "Line 9002");
        for (const int row : {0, 8191, 8192, 19'999}) {
            const std::string name = fmt::format("op{}_", row);
            COMPARE(profile.slice(name).startNs, (2 * row + 1) * TimeNs{1000});
            COMPARE(profile.shapes(name), fmt::format("{};7", row));
            COMPARE(profile.argument(name, "Task ID"), std::to_string(row));
        }
    }

    void rowsReplaceWhatACutTimelineLost()
    {
        Files files = ascendTextProfile();
        std::string& trace = files["ASCEND_PROFILER_OUTPUT/trace_view.json"];
        trace.resize(trace.find("wrapper"));
        const Opened profile(files);
        for (const char* name : {"aclnnMm", "aclnnRelu", "_1_0_1"})
            COMPARE(profile.all(name).size(), 1);
    }

    void tablesStandInForATimeline()
    {
        const Opened tables(without(ascendTextProfile(), "trace_view"));
        COMPARE(tables.rank->sliceCount(), 3);
        COMPARE(tables.rank->steps.at(0).number, 7);
        const OperatorTotal& host = tables.rank->operatorTotals.at(0);
        COMPARE(fmt::format("{} {} {} {}", host.name, *host.count, host.totalNs, *host.minimumNs),
                "aten::mm 2 42500 12500");

        const Opened totals(without(without(ascendTextProfile(), "trace_view"), "_details"));
        const OperatorTotal& device = totals.rank->operatorTotals.at(0);
        COMPARE(fmt::format("{} {} {} {}", device.type, device.core, *device.count, device.totalNs),
                "MatMulV2 AI Core 2 401000");
    }

    void aBadFileLeavesTheRest()
    {
        Files files = ascendTextProfile();
        files["ASCEND_PROFILER_OUTPUT/kernel_details.csv"] = "Name,Start Time(us)\na,1\n";
        files["ASCEND_PROFILER_OUTPUT/communication.json"].resize(50);
        const Opened profile(files);
        VERIFY_HOLDS(profile.problems(), "kernel_details.csv: The table has no column “Task Duration”");
        VERIFY_HOLDS(profile.problems(), "communication.json: The JSON text is");
        COMPARE(profile.rank->sliceCount(), 6);
    }

    void memoryTablesUseTheirUnits()
    {
        const Opened profile(ascendTextProfile());
        COMPARE(
            memoryCurvesOf(*profile.rank),
            "NPU:0 APP reserved 8388608;NPU:0 PTA allocated 1572864;NPU:0 PTA reserved 4194304;NPU:0 PTA active 1572864;NPU:0 HCCL reserved 3145728;");
        const auto& allocations = profile.rank->resources.allocations;
        COMPARE(allocations[0].bytes, 524'288);
        COMPARE(allocations[0].releasedNs, Allocation::kNever);
        COMPARE(allocations[1].releasedNs, kEpochNs + 500'000);
    }

    void databaseHoldsTheSame()
    {
        const Opened profile(ascendDatabaseProfile());
        const Rank& rank = *profile.rank;
        COMPARE(profile.problems(), "");
        COMPARE(fmt::format("{} {} {} {}", rank.number, rank.format, rank.deviceName, rank.steps.at(0).number),
                "3 ascend-db Synthetic910 7");
        COMPARE(profile.kind("_1_0_1"), "collective hcom_allReduce_ HCCL");
        COMPARE(rank.role(profile.slice("Memcpy")), Role::SubTask);
        COMPARE(rank.role(profile.slice("MEMCPY_ASYNC")), Role::Copy);
        COMPARE(rank.role(profile.slice("AI_CORE")), Role::Other);

        const SliceId kernel = profile.all("aclnnMm").at(1);
        COMPARE(profile.kind("aclnnMm", 1), "kernel MatMulV2 AI Core");
        COMPARE(rank.detail(rank.slice(kernel)).metrics[metricNamed("cube_ratio")].value(), 0.75);
        COMPARE(rank.slice(kernel).launcher, profile.all("launch").at(0));
        COMPARE(rank.hostOperatorOf(kernel), profile.all("aten::mm").at(0));
        COMPARE(rank.flowsOutOf(profile.all("Enqueue").at(0)).at(0).to, profile.all("Dequeue@aclnnMm").at(0));
        COMPARE(profile.argument("aten::mm", "Call stack"), "model.py(3): forward;\ntrain.py(9): main");
        VERIFY_HOLDS(memoryCurvesOf(rank), "NPU:0 PTA active 1572864;NPU:0 APP reserved 8388608;");
        COMPARE(rank.counters.at(rank.counters.size() - 2).samples[0].value, 1800);
        checkAscendCommunication(rank);
    }

    void msprofTablesAreTheTimeline()
    {
        Files files = msprofTablesProfile();
        files["mindstudio_profiler_output/op_summary_20231231000000.csv"] = files.begin()->second; // An earlier export.
        const Opened profile(files);
        COMPARE(profile.rank->sliceCount(), 2);
        COMPARE(profile.slice("MatMul-op1").durationNs, 1'687'629);
        COMPARE(profile.rank->detail(profile.slice("MatMul-op1")).metrics[metricNamed("flops")].value(), 32'792.0);
        COMPARE(profile.rank->text(profile.rank->label(profile.slice("MatMul-op1")).scope), "Default/网络");
        COMPARE(profile.rank->trackOf(profile.all("AllReduce-op2").at(0)).info.name, "Communication");
        const Step& step = profile.rank->steps.at(0);
        COMPARE(fmt::format("{} {} {}", step.range.startNs - kEpochNs, *step.tailNs, *step.reduceNs),
                "3 1200000 900500");
        QVERIFY(!step.iterationIntervalNs);
    }

    void msprofIterationsAreOneRun()
    {
        const Opened profile(msprofTimelineProfile());
        COMPARE(profile.all("Conv2D-op1").size(), 2);
        COMPARE(profile.rank->steps.size(), 2);
        COMPARE(profile.rank->baseTimeNs.value(), kEpochNs - 50'000'000'000);
        COMPARE(Opened(without(msprofTimelineProfile(), "msprof_")).all("Conv2D-op1").size(), 1);
    }

    void layersKeepTheirNamesUnderANumberedLabel()
    {
        const Opened profile(Files{{"trace_view.json", R"json([
{"ph":"M","name":"process_name","pid":2,"args":{"name":"Overlap Analysis"}},{"ph":"M","name":"process_labels","pid":2,"args":{"labels":"NPU 0"}},
{"ph":"M","name":"process_name","pid":3,"args":{"name":"Ascend Hardware"}},{"ph":"M","name":"process_labels","pid":3,"args":{"labels":"NPU 0"}},
{"ph":"M","name":"process_name","pid":4,"args":{"name":"Ascend Hardware"}},{"ph":"M","name":"process_labels","pid":4,"args":{"labels":"NPU 1"}},
{"ph":"X","name":"Computing","pid":2,"tid":1,"ts":1,"dur":1},
{"ph":"X","name":"aclnnMm_MemSet","pid":3,"tid":1,"ts":1,"dur":1,"args":{"Task Type":"Other"}},
{"ph":"X","name":"EVENT_WAIT","pid":4,"tid":1,"ts":3,"dur":1,"args":{"Task Type":"Other"}},
{"ph":"X","name":"MEMCPY_ASYNC","pid":3,"tid":1,"ts":3,"dur":1,"args":{"Task Type":"Other"}}])json"}});
        const Rank& rank = *profile.rank;
        COMPARE(rank.role(profile.slice("Computing")), Role::Summary);
        COMPARE(rank.trackOf(profile.all("EVENT_WAIT").at(0)).info.process, "NPU 1 Ascend Hardware");
        COMPARE(rank.role(profile.slice("aclnnMm_MemSet")), Role::Kernel);
        COMPARE(rank.role(profile.slice("MEMCPY_ASYNC")), Role::Copy);
    }

    void olderTablesHavePlaceHoldersAndOtherRatios()
    {
        const Opened profile(Files{
            {"op_summary_1.csv",
             "Op Name,Task Type,Task Start Time(us),Task Duration(us),vec_exe_ratio\nN/A,PLACE_HOLDER_SQE,1,0,N/A\nGelu,AI_VECTOR_CORE,2,1,0.25\n"}});
        COMPARE(profile.problems(), "");
        COMPARE(profile.rank->sliceCount(), 1);
        COMPARE(profile.rank->detail(profile.slice("Gelu")).metrics[metricNamed("vector_ratio")].value(), 0.25);
    }

    void aDatabaseOfLevel0StillGivesTypesCoresAndSizes()
    {
        const Opened profile(Files{{"msprof_1.db", databaseBytes(R"sql(
CREATE TABLE STRING_IDS(id, value);
INSERT INTO STRING_IDS VALUES (1,'Cumsum'),(2,'N/A'),(3,'KERNEL_AICPU'),(4,'hcom_allReduce__1_0_1');
CREATE TABLE TASK(startNs, endNs, globalTaskId, taskType); INSERT INTO TASK VALUES (10,20,1,3);
CREATE TABLE COMPUTE_TASK_INFO(name, globalTaskId, taskType, opType); INSERT INTO COMPUTE_TASK_INFO VALUES (1,1,2,2);
CREATE TABLE ENUM_HCCL_DATA_TYPE(id, name); INSERT INTO ENUM_HCCL_DATA_TYPE VALUES (7,'FP32');
CREATE TABLE COMMUNICATION_OP(opName, startNs, endNs, opType, dataType, count);
INSERT INTO COMMUNICATION_OP VALUES (4,30,40,2,7,1000);)sql")}});
        COMPARE(profile.kind("Cumsum"), "kernel Cumsum AI CPU");
        COMPARE(profile.kind("_1_0_1"), "collective hcom_allReduce_ HCCL");
        COMPARE(profile.rank->detail(profile.slice("_1_0_1")).bytes, 4000);
    }
};

STEPSCOPE_TEST(TestAscend)

} // namespace stepscope::test

#include "TestAscend.moc"
