#include "core/analysis/resources/Cpu.h"
#include "core/analysis/resources/Segments.h"
#include "core/analysis/resources/Tensors.h"
#include "core/model/Attributes.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {
namespace {

std::string memoryEventJson(std::string_view name, int timeUs, int deviceType, int bytes, int totalBytes)
{
    return fmt::format(
        R"({{"ph":"i","name":"{}","pid":1,"tid":1,"ts":{},"args":{{"Device Type":{},"Device Id":0,"Addr":64,"Bytes":{},"Total Allocated":{},"Total Reserved":900}}}})",
        name, timeUs, deviceType, bytes, totalBytes);
}

std::string allMessagesOf(const Rank& rank)
{
    std::string text;
    for (const Diagnostic& diagnostic : rank.diagnostics)
        text += diagnostic.message.text() + '\n';
    return text;
}

} // namespace

class TestSystemRecords : public QObject {
    Q_OBJECT

private slots:
    void blocksOfOneAddressAreToldApartBySize()
    {
        for (const auto& [type, device] : {std::pair(12, "XPU:0"), {19, "MTIA:0"}, {20, "NPU:0"}}) {
            KinetoTrace trace;
            trace.raw(memoryEventJson("[memory]", 1, type, 100, 150));
            trace.raw(memoryEventJson("[memory]", 2, type, 200, 350));
            trace.raw(memoryEventJson("[memory]", 3, type, -100, 250));
            trace.raw(memoryEventJson("[OutOfMemory]", 4, type, 800, 250));
            const Opened profile(Files{{"t.json", trace.json()}});
            COMPARE(aliveAt(*profile.rank, device, 3000, {}).at(0).bytes, 200);
            const FailedRequest failed = failedRequests(*profile.rank, device, {}, {}).at(0);
            COMPARE(fmt::format("{} {}", failed.requestedBytes, failed.cachedBytes().value()), "800 650");
        }
    }

    void holdersAddUpToAPeakThatLastsNoTime()
    {
        KinetoTrace trace;
        trace.raw(R"({"ph":"X","cat":"cpu_op","name":"aten::mm","pid":1,"tid":1,"ts":0,"dur":9})");
        trace.raw(R"({"ph":"X","cat":"cpu_op","name":"aten::empty","pid":1,"tid":1,"ts":1,"dur":3})");
        trace.raw(memoryEventJson("[memory]", 2, 1, 200, 250));
        trace.raw(memoryEventJson("[memory]", 2, 1, -200, 50));
        const RankPtr rank = trace.rank();
        const Holdings held = holdersAt(*rank, peakMoment(*rank, "GPU:0", {}).value(), HolderKind::Operator, {});
        COMPARE(fmt::format("{} {} {}", held.holders.at(0).name, held.holders[0].bytes, held.holders.at(1).name),
                "aten::mm 200 (before the recording)");
        COMPARE(held.totalBytes, 250);
    }

    void ascendsSystemTablesAreCounters()
    {
        const Opened profile(Files{{"msprof_1.db", databaseBytes(R"sql(CREATE TABLE STRING_IDS(id, value);
CREATE TABLE CPU_USAGE(timestampNs, cpuId, usage); INSERT INTO CPU_USAGE VALUES (5,3,12.5);
CREATE TABLE HOST_MEM_USAGE(timestampNs, usage); INSERT INTO HOST_MEM_USAGE VALUES (5,40);
CREATE TABLE HCCS(deviceId, timestampNs, txThroughput, rxThroughput); INSERT INTO HCCS VALUES (0,5,1,2);
CREATE TABLE PCIE(deviceId, timestampNs, txPostAvg); INSERT INTO PCIE VALUES (0,5,3);
CREATE TABLE NETDEV_STATS(deviceId, timestampNs, roceNewPktRty); INSERT INTO NETDEV_STATS VALUES (0,5,4);
CREATE TABLE QOS(timestampNs); INSERT INTO QOS VALUES (5); CREATE TABLE NIC(timestampNs);
CREATE TABLE ENUM_API_TYPE(id); INSERT INTO ENUM_API_TYPE VALUES (5);)sql")}});
        std::string counters;
        for (const Counter& counter : profile.rank->counters)
            counters += fmt::format("{} {}; ", counter.info.name, counter.samples.front().value);
        COMPARE(
            counters,
            "CPU 3 (%) 12.5; Usage (%) 40; txThroughput (B/s) 1; rxThroughput (B/s) 2; txPostAvg (B/s) 3; roceNewPktRty (packets) 4; ");
        VERIFY_HOLDS(allMessagesOf(*profile.rank), "These tables are not read: QOS.");
    }

    void runtimeTotalsStandInForATimelineAndOtherFilesAreListed()
    {
        const Opened profile(
            inFolder("ASCEND_PROFILER_OUTPUT",
                     {{"api_statistic.csv",
                       "Level,API Name,Time(us),Count,Avg(us),Min(us),Max(us)\nacl,aclrtMalloc,9,2,4.5,4,5\n"},
                      {"l2_cache.csv", "Hit Rate\n1\n"}}));
        const OperatorTotal& total = profile.rank->operatorTotals.at(0);
        COMPARE(fmt::format("{} {} {} {}", total.name, total.count.value(), total.totalNs, total.maximumNs.value()),
                "aclrtMalloc 2 9000 5000");
        VERIFY_HOLDS(allMessagesOf(*profile.rank), "These files are not read: l2_cache.csv.");
    }

    void stepPointsOfEachGraphMarkItsMemory()
    {
        Files files = mindSporeAscendProfile();
        files.at("step_trace_point_info.json") = R"({"model_1": {"fp_start": "Default/Eval-op8", "bp_end": ""},
"model_2": {"fp_start": "Default/GetNext-op0", "bp_end": "Default/net/fusion-op1"}})";
        const Opened profile(files);
        const GraphMemory& graph = profile.rank->resources.graphs.at(0);
        COMPARE(fmt::format("{} {}", graph.forwardStart.value(), graph.backwardEnd.value()), "0 1");
        const auto fact = std::ranges::find(profile.rank->facts, "Default/net/fusion-op1", &Fact::value);
        QVERIFY(fact != profile.rank->facts.end());
        COMPARE(fact->name.text(), "Last backward operator of graph 2");
    }

    void withoutStepPointsTheScopesMarkIt()
    {
        Files files = without(mindSporeAscendProfile(), "step_trace_point_info");
        files.at("output_timeline_data_0.txt") =
            "op_name, stream_id, start_time(ms), duration(ms)\nDefault/net/fusion-op1,5,5000.1,0.1\nGradients/Default/net/MatMul-op2,5,5000.2,0.5\n";
        const Opened profile(files);
        const GraphMemory& graph = profile.rank->resources.graphs.at(0);
        COMPARE(fmt::format("{} {}", graph.forwardStart.value(), graph.backwardEnd.value()), "1 2");
    }

    void flopsAreReadUnderAHeaderWithoutUnits()
    {
        Files files = mindSporeAscendProfile();
        files.at("flops_0.txt") =
            "full_kernel_name, FLOPs, FLOPS, FLOPS utilization\nDefault/net/MatMul-op2,2.5,3.0,0.1\n";
        const Opened profile(files);
        COMPARE(profile.rank->detail(profile.slice("MatMul-op2")).metrics[metricNamed("flops")].value(), 2.5e6);
    }

    void missingFlopsAreNotZero()
    {
        Files files = mindSporeAscendProfile();
        files.at("flops_0.txt") = "op_full_name, MFLOPs(10^6), GFLOPS(10^9)\nDefault/net/MatMul-op2,N/A,3.0\n";
        const Opened profile(files);
        QVERIFY(!profile.rank->detail(profile.slice("MatMul-op2")).metrics[metricNamed("flops")].has_value());
    }

    void aBlockDimWithAPointIsANumber()
    {
        const Opened profile(
            Files{{"a_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv",
                   "Name,Accelerator Core,Start Time(us),Duration(us),Block Dim\nmm,AI_CORE,10,5,32.0\n"}});
        const std::string_view attributes = profile.rank->text(profile.rank->detail(profile.slice("mm")).attributes);
        COMPARE(attributeIn(attributes, Attribute::BlockDim), "32");
    }

    void aLinkWithoutItsTimeIsLeftOut()
    {
        Files files = ascendTextProfile();
        std::string& matrix = files.at("ASCEND_PROFILER_OUTPUT/communication_matrix.json");
        matrix.replace(matrix.find("0.02"), 4, "NaN");
        const Opened profile(files);
        COMPARE(profile.rank->linkRecords.size(), 1);
        COMPARE(profile.rank->linkRecords[0].bytes, 2'500'000);
        VERIFY_HOLDS(profile.problems(), "The link 0-1 has no number for “Transit Time(ms)”");
    }

    void cpuDuringAnOperatorWeighsEachSampleByItsTime()
    {
        RankBuilder builder(0, "synthetic");
        const LabelId label = builder.label({.name = builder.intern("Decode"), .role = Role::HostOperator});
        builder.addSlice(builder.track({.process = "P", .name = "T"}),
                         {.startNs = 1070, .durationNs = 40, .label = label});
        builder.resources().pipeline.offsetNs = 1000;
        Counter& values = builder.resources().cpuSeries.emplace_back(CpuSeries{.scope = "machine"}).values;
        for (const Sample sample : {Sample{0, 99}, {100, 20}, {200, 60}, {300, 99}})
            values.samples.push_back(sample);
        const RankPtr rank = builder.finish();
        const CpuRow row = cpuRowsDuring(*rank, {}, "Decode", {}).at(0);
        COMPARE(fmt::format("{} {}", row.samples, row.average.value()), "2 30");
        QVERIFY(whyNoAverages(cpuRowsDuring(*rank, {}, "Other", {}), "Other"));
    }

    void tensorsHaveTheirNorm()
    {
        const Opened dump(inFolder(
            "rank_0/Net/0/1",
            {{"Add.Add-op1.1.2.1700000000000001.output.0.ND.npy", npyBytes("<f4", "(2,)", rawBytes({3.0F, -4.0F}))},
             {"statistic.csv",
              "Op Type,Op Name,Task ID,Stream ID,Timestamp,IO,Slot,Data Size,Data Type,Shape,L2Norm Value\n"
              "Exp,Exp-op7,8,5,1700000000000003,output,0,4,float32,(1),1.5\n"}}));
        const TensorIndex index = tensorIndex(RankSet({dump.rank}), {}, {}, {});
        COMPARE(fmt::format("{} {}", index.rows.at(0).statistics.l2Norm.value(),
                            index.rows.at(1).statistics.l2Norm.value()),
                "5 1.5");
    }
};

STEPSCOPE_TEST(TestSystemRecords)

} // namespace stepscope::test

#include "TestSystemRecords.moc"
