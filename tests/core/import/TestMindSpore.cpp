#include "core/analysis/resources/Tensors.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestMindSpore : public QObject {
    Q_OBJECT

private slots:
    void graphModeJoinsItsFiles()
    {
        const Opened profile(mindSporeAscendProfile());
        COMPARE(profile.problems(), "");
        COMPARE(profile.slice("fusion-op1").durationNs, 50);
        COMPARE(profile.kind("fusion-op1"), "kernel FusedMulAdd Vector");
        COMPARE(profile.shapes("fusion-op1", 0), "32,16");
        COMPARE(profile.shapes("fusion-op1", 1), "48,16");
        COMPARE(profile.argument("fusion-op1", "Input Data Types") + profile.argument("fusion-op1", "Input Formats"),
                "FLOAT16ND");
        COMPARE(profile.kind("MatMul-op2"), "kernel MatMulV2 AI Core");
        COMPARE(profile.shapes("MatMul-op2"), "2,3;3,4");
        COMPARE(profile.rank->detail(profile.slice("MatMul-op2")).metrics[metricNamed("flops")].value(), 1'500'000.0);
        COMPARE(profile.kind("GetNext"), "kernel GetNext AI CPU");
        COMPARE(profile.slice("GetNext").durationNs, 20'000);
    }

    void reducesCountOnce()
    {
        const Opened profile(mindSporeAscendProfile());
        const Rank& rank = *profile.rank;
        COMPARE(rank.steps.size(), 2);
        COMPARE(fmt::format("{} {} {}", rank.steps[0].range.startNs, *rank.steps[0].tailNs, *rank.steps[0].reduceNs),
                "5000000000 300000 150000");
        COMPARE(profile.all("AllReduce-op3").size(), 1);
        COMPARE(profile.kind("Send-op4"), "collective Send HCCL");
        COMPARE(rank.trackOf(profile.all("Send-op4").at(0)).info.name, "Stream 7");
        const CollectiveRecord& record = rank.collectiveRecords.at(0);
        COMPARE(fmt::format("{} {} {} {}", record.name, *record.startNs, *record.waitNs, *record.bytes),
                "Default/AllReduce-op3 5000700000 40000 4096");
        COMPARE(rank.linkRecords.size(), 1);
    }

    void eachClockIsExact()
    {
        const Opened graph(mindSporeAscendProfile());
        COMPARE(graph.slice("Decode-op9").startNs, 5'000'020'003);
        COMPARE(graph.slice("Decode-op9").durationNs, 37'500);
        COMPARE(graph.rank->counter(graph.rank->resources.memory.at(0).counter).samples[0].timeNs, 5'000'000'007);
        COMPARE(Opened(mindSporeGpuProfile()).slice("Decode-op9").startNs, kEpochNs + 2001);

        Files native = mindSporeAscendProfile();
        native["profiler_info_0.json"] = R"({"context_mode": "pynative"})";
        native["start_time_0.txt"] = "host_monotonic_raw_time(ns): 1000000001\ndevice_start_time(ns): 5000002\n";
        COMPARE(Opened(native).slice("Decode-op9").startNs, 5'000'022'002);

        const Opened hostOnly(Files{{"cpu_op_execute_timestamp_0.txt", "Default/Add-op1;HostCpuOps;7,1\n"}});
        COMPARE(hostOnly.problems(), "");
        COMPARE(hostOnly.rank->clocks.size(), 1);
    }

    void aMissingSyncFileIsNamed()
    {
        for (const auto& [files, missing] :
             {std::pair(mindSporeAscendProfile(), "dev_start.log.0"), {mindSporeGpuProfile(), "start_time_1.txt"}}) {
            const Opened profile(without(files, missing));
            QVERIFY(!profile.rank->isAligned(profile.rank->trackOf(profile.all("Decode-op9").at(0)).info));
            VERIFY_HOLDS(profile.problems(), missing);
        }
    }

    void kernelsTakeTheirOperator()
    {
        const Opened profile(mindSporeGpuProfile());
        const Rank& rank = *profile.rank;
        const char* gemm = "(int; int)";
        COMPARE(profile.problems(), "");
        // Both operators were launched before the first kernel ran.
        COMPARE(profile.kind(gemm, 0), "kernel Conv2D GPU");
        COMPARE(profile.kind(gemm, 1), "kernel Dense GPU");
        COMPARE(rank.text(rank.label(profile.slice(gemm, 1)).scope), "Default/b");
        COMPARE(profile.shapes(gemm, 2), "16,3;3");
        COMPARE(rank.hostOperatorOf(profile.all(gemm).at(2)), profile.all("Conv-op1").at(1));
        COMPARE(rank.role(profile.slice("Conv-op1")), Role::HostOperator);
        COMPARE(rank.role(profile.slice("MemcpyHtoD")), Role::Copy);
        COMPARE(rank.role(profile.slice("ncclAllReduce")), Role::Collective);
        QVERIFY(profile.all("AllReduce-op3").empty());
        COMPARE(rank.steps.at(1).forwardBackwardNs.value(), 290'000);
    }

    void kernelLinesSurviveASpreadsheet()
    {
        const Opened profile(Files{{"activity_execute_timestamp_0.txt", "\"k\";\"7\";1000;2,5;\r\nk;7;1,7E+18;1\r\n"}});
        COMPARE(profile.all("k").size(), 1);
        COMPARE(profile.slice("k").durationNs, 2500);
        VERIFY_HOLDS(profile.problems(), "Line 2: the time 1,7E+18 has lost");
    }

    void aKernelsStartMayNotBeRoundedAtAnySize()
    {
        const Opened profile(Files{
            {"activity_execute_timestamp_0.txt", "k;7;1000;1.2e+06\nk;7;1.7E+09;1\nk;7;1.7E18;1\nk;7;1,7E18;1\n"}});
        COMPARE(profile.all("k").size(), 1);
        COMPARE(profile.slice("k").durationNs, 1'200'000'000);
        VERIFY_HOLDS(profile.problems(), "Line 2");
    }

    void aRoundedTimeIsReportedInAFileWithNoHeader()
    {
        const Opened profile(Files{
            {"gpu_op_execute_timestamp_0.txt", "a+b;GpuOps;1000,1.2e+06,5\nlost;GpuOps;1.7E+18,2,5\n"},
            {"step_trace_profiling_0.txt", "a,1000 b,2000 c,3000 d,4000\na,1.7E+18 b,1.7E+18 c,1.7E+18 d,1.7E+18\n"}});
        COMPARE(profile.slice("a+b").durationNs, 1'200'000'000);
        QVERIFY(profile.all("lost").empty());
        COMPARE(profile.rank->steps.size(), 1);
        VERIFY_HOLDS(profile.problems(), "Line 2: the time 1.7E+18 has lost");
    }

    void olderGpuStepTraceIsByOperator()
    {
        const Opened profile(
            Files{{"step_trace_profiling_0.txt",
                   "fp 1000,10 2000,10\nbp 1500,20 2500,20\nend 1800,30 2800,30\nAllReduce-op1 1600,90 2600,90\n"}});
        const Step& step = profile.rank->steps.at(1);
        COMPARE(
            fmt::format("{} {} {} {}", step.range.startNs, step.range.endNs, *step.forwardBackwardNs, *step.reduceNs),
            "1830 2830 520 90");
    }

    void displayFileIsOnlyAFallback()
    {
        Files files = mindSporeAscendProfile();
        files["ascend_timeline_display_0.json"] =
            R"([{"name": "Shown-op1", "ph": "X", "tid": "5", "ts": 0, "dur": 3, "pid": 0}])";
        QVERIFY(Opened(files).all("Shown-op1").empty());
        const Opened shown(without(files, "output_timeline_data"));
        COMPARE(shown.rank->sliceCount(), 1);
        COMPARE(shown.rank->role(shown.slice("Shown-op1")), Role::Kernel);
    }

    void laterVersionsKeepTheDeviceInAnAscendFolder()
    {
        Files files = inFolder("PROF_1", msprofTablesProfile());
        files["PROF_1/device_0/start_info.0"] =
            R"({"collectionTimeBegin": "1700000000000000", "clockMonotonicRaw": "9000"})";
        files["cpu_op_execute_timestamp_0.txt"] = "Default/Decode-op9;HostCpuOps;9005,1\n";
        const Opened profile(files);
        COMPARE(profile.all("MatMul-op1").size(), 1);
        COMPARE(profile.slice("Decode-op9").startNs, kEpochNs + 5);
    }

    void totalsServeWithoutATimeline()
    {
        const Opened profile(mindSporeTotalsProfile());
        COMPARE(profile.problems(), "");
        std::string totals;
        for (const OperatorTotal& total : profile.rank->operatorTotals)
            totals += fmt::format("{} {} {} {};", sideKey(total.side), total.type, total.name, total.totalNs);
        COMPARE(
            totals,
            "device GetNext  888000;device MatMul  1500000;host Decode  250000;device MatMul Default/MatMul-op2 1500000;");
        COMPARE(profile.rank->stepTotals.at(0).computeNs.value(), 13'820'200);
    }

    void hcclTracesSplitWaitFromTransit()
    {
        const Opened profile(mindSporeTotalsProfile());
        const CollectiveRecord& record = profile.rank->collectiveRecords.at(0);
        COMPARE(fmt::format("{} {} {}", *record.waitNs, *record.transitNs, *record.bytes), "5000 12000 5120");
        std::string links;
        for (const LinkRecord& link : profile.rank->linkRecords)
            links +=
                fmt::format("{}-{} {} {} {};", link.source, link.target, link.transport, link.bytes, link.transitNs);
        COMPARE(links, "0-8 RDMA 4096 10000;1-1 SDMA 1024 2000;");
    }

    void cutBinaryFilesAreNamed()
    {
        Files files = mindSporeAscendProfile();
        files["PROF_000001_20240101000000000_A/device_0/data/Framework.tensor_data_info.0.slice_10"].resize(100);
        files["memory_usage_0.pb"].resize(40);
        const Opened profile(files);
        VERIFY_HOLDS(profile.problems(), "slice_10: The file ends 144 bytes into a record");
        VERIFY_HOLDS(profile.problems(), "memory_usage_0.pb: It is cut short");
        COMPARE(profile.shapes("fusion-op1"), "32,16");
    }

    void filesWithNoHeaderSurviveASpreadsheet()
    {
        Files files = mindSporeGpuProfile();
        const std::string expected = contentsOf(*Opened(files).rank);
        for (const auto& [name, separator] : {std::pair("gpu_framework_1.txt", ";"),
                                              {"gpu_op_execute_timestamp_1.txt", ";"},
                                              {"step_trace_profiling_1.txt", ","}}) {
            QByteArray text = QByteArray::fromStdString(files.at(name));
            const QByteArray mark(separator);
            text.replace(mark, "\"" + mark + " \"").replace("\n", "\"" + mark + mark + "\r\n\"");
            files[name] = "\"" + text.chopped(1).toStdString();
        }
        const Opened profile(files);
        COMPARE(profile.problems(), "");
        COMPARE(contentsOf(*profile.rank), expected);
    }

    void numbersThatCannotBeSizesAreReported()
    {
        Files files = mindSporeAscendProfile();
        files["cpu_ms_memory_record_0.txt"] += "1000000009,inf,nan,1e30\n";
        files["flops_0.txt"] += "Default/net/MatMul-op2,inf,3.0,0.1\n";
        const Opened profile(files);
        VERIFY_HOLDS(profile.problems(), "record_0.txt: Line 3: the number inf is out of range");
        for (const MemorySeries& series : profile.rank->resources.memory)
            COMPARE(profile.rank->counter(series.counter).samples.size(), 1);
        COMPARE(profile.rank->detail(profile.slice("MatMul-op2")).metrics[metricNamed("flops")].value(), 1'500'000.0);
    }

    void statisticsTakeATypesetMinusAndNameWhatIsNoNumber()
    {
        const Opened dump(Files{{"rank_0/Net/0/1/statistic.csv",
                                 "Op Name,IO,Slot,Min Value,Max Value,Avg Value\na,input,0,−2,True,(3)\n"}});
        const TensorStatistics& recorded = dump.rank->resources.tensors[0].recorded;
        QVERIFY(recorded.minimum == -2 && !recorded.maximum && !recorded.mean);
        VERIFY_HOLDS(dump.problems(), "“(3)” in the column “Avg Value” is not a number");
    }

    void aSecondListOfAiCpuTasksAddsOnlyWhatIsNew()
    {
        std::string more = "kernel_type,run_start,run_end\n";
        for (int task = 0; task < 50; ++task)
            more += fmt::format("Other,{},{}\n", 6'000'000 + task, 6'000'001 + task);
        Files files = mindSporeAscendProfile();
        files["aicpu_intermediate_00.csv"] = more + "GetNext,5000010,5000030\n";
        const Opened profile(files);
        COMPARE(profile.all("Other").size(), 50);
        COMPARE(profile.all("GetNext").size(), 1);
    }

    void theDisplayFileStandsInForTheTimeline()
    {
        const Opened profile(mindSporeDisplayProfile());
        COMPARE(profile.rank->steps.at(0).range.durationNs(), 90'000);
        QVERIFY(profile.rank->role(profile.slice("MatMul-op2")) == Role::Kernel);
        QVERIFY(profile.rank->role(profile.slice("AllReduce-op3")) == Role::Collective);
        QVERIFY(profile.rank->role(profile.slice("Decode-op9")) == Role::HostOperator);
    }

    void aKernelListedOnceBelongsToEachOperatorOfItsType()
    {
        const Opened profile(Files{
            {"gpu_op_execute_timestamp_0.txt",
             "Default/a/Fill-op1;GpuOps;1000,1 \nDefault/b/Fill-op2;GpuOps;5000,1 \nDefault/Reshape-op3;GpuOps;5100,1 \n"},
            {"activity_execute_timestamp_0.txt", "fill;7;1500;1\nfill;7;5500;1\n"},
            {"gpu_activity_data_0.csv",
             "name,type,op_full_name,stream_id,occurrences\nfill,cuLaunchKernel,Default/a/Fill-op1,7,2\n"}});
        const Rank& rank = *profile.rank;
        COMPARE(rank.hostOperatorOf(profile.all("fill").at(0)), profile.all("Fill-op1").at(0));
        COMPARE(rank.hostOperatorOf(profile.all("fill").at(1)), profile.all("Fill-op2").at(0));
        COMPARE(rank.text(rank.label(profile.slice("fill", 1)).scope), "Default/b");
    }

    void stepsBeyondTheTimelineAreReported()
    {
        const Opened profile(
            Files{{"output_timeline_data_0.txt", "op_name,stream_id,start_time(ms),duration(ms)\nAdd-op1,1,1.5,0.1\n"},
                  {"step_trace_raw_0_detail_time.csv",
                   "step_num,start_point,end_point\n1,100000,200000\n2,200000,300000\n"}});
        VERIFY_HOLDS(profile.problems(), "Kernels were recorded only in steps 1 to 1");
    }

    void hcclsOwnNameIsMatchedToItsReduceByTime()
    {
        const Opened profile(Files{
            {"step_trace_raw_0_detail_time.csv",
             "step_num,start_point,end_point,stream_5_0_AllReduce-op3_start_point,stream_5_0_AllReduce-op3_end_point\n1,100,20000,9000,12000\n"},
            {"hccl_info_0/allReduce_1_1/iter1.trace",
             mindSporeTotalsProfile().at("hccl_info_0/AllReduce-op3/iter1.trace")}});
        const CollectiveRecord& record = profile.rank->collectiveRecords.at(0);
        COMPARE(fmt::format("{} {}", record.name, *record.startNs), "AllReduce-op3 90000");
    }

    void aRefusedRowOfClusterTotalsKeepsItsStep()
    {
        const Opened profile(Files{{"ascend_cluster_analyse_model-parallel_1_8_0.csv",
                                    "computation_time,communication_alone_time\n1,1\n2,2,2,2\n3,3\n"}});
        COMPARE(profile.rank->stepTotals.at(1).step, 3);
    }

    void tensorsAreFoundBelowAFolderThatIsNotUtf8()
    {
        const Opened profile(inFolder("\xd0\xd4\xc4\xdc", tensorDump()));
        const TensorIndex index = tensorIndex(RankSet({profile.rank}), {}, {}, {});
        QVERIFY(
            std::ranges::any_of(index.rows, [](const TensorRow& row) { return std::filesystem::exists(row.file); }));
        QVERIFY(index.diagnostics.empty());
    }
};

STEPSCOPE_TEST(TestMindSpore)

} // namespace stepscope::test

#include "TestMindSpore.moc"
