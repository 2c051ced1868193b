#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

// What counts as compute, as communication and as a launch, whoever recorded it.
namespace stepscope::test {
namespace {

TimeNs derivedNs(const Rank& rank, TrackKind kind)
{
    TimeNs totalNs = 0;
    if (const Track* track = rank.derivedTrack(kind)) {
        for (const Slice& slice : track->slices)
            totalNs += slice.durationNs;
    }
    return totalNs;
}

/// `compute, communication, collectives`, with times in microseconds.
std::string partsOf(const Rank& rank)
{
    std::int64_t collectives = 0;
    for (const Track& track : rank.tracks)
        collectives +=
            std::ranges::count(track.slices, Role::Collective, [&](auto& slice) { return rank.role(slice); });
    return fmt::format("{}, {}, {}", derivedNs(rank, TrackKind::Compute) / 1000,
                       derivedNs(rank, TrackKind::Communication) / 1000, collectives);
}

std::string ascendTaskEvent(std::string_view name, int stream, int start, int duration, std::string_view type)
{
    return fmt::format(R"(,{{"ph":"X","name":"{}","pid":2,"tid":{},"ts":{},"dur":{},"args":{{"Task Type":"{}"}}}})",
                       name, stream, start, duration, type);
}

/// A kernel of 100 µs, a collective from 1200 to 1500, and more events.
std::string ascendTimeline(std::string_view more, std::string_view thread = "Group 0 Communication")
{
    return fmt::format(R"([{{"ph":"M","name":"process_name","pid":2,"tid":0,"args":{{"name":"Ascend Hardware"}}}},
{{"ph":"M","name":"process_name","pid":3,"tid":0,"args":{{"name":"Communication"}}}},
{{"ph":"M","name":"thread_name","pid":3,"tid":0,"args":{{"name":"{}"}}}},
{{"ph":"X","name":"hcom_allReduce__1_0_1","pid":3,"tid":0,"ts":1200,"dur":300}}{}{}])",
                       thread, ascendTaskEvent("mm", 2, 1000, 100, "AI_CORE"), more);
}

std::string ascendTable(std::string_view more)
{
    return fmt::format("Stream ID,Name,Accelerator Core,Start Time(us),Duration(us)\n2,mm,AI_CORE,1000,100\n{}"
                       "N/A,hcom_allReduce__1_0_1,COMMUNICATION,1200,300\n",
                       more);
}

} // namespace

class TestDeviceWork : public QObject {
    Q_OBJECT

private slots:
    void kernelsOfCommunicationLibrariesAreCollectives_data()
    {
        QTest::addColumn<bool>("isCollective");
        for (const char* name :
             {"mscclKernel_Sum_half(ncclDevComm*)", "void deep_ep::intranode::combine<half, 8>(int4*)",
              "dpsk::ep::internode::dispatch(int)", "void (anonymous namespace)::multimem_all_gather_kernel<16>(char*)",
              "two_shot_all_reduce_kernel_inplace", "void c10d::one_shot_all_reduce_kernel<float, 8>(float**)",
              "void sglang::cross_device_reduce_2stage<half, 4>(int)",
              "_ZN5aiter26cross_device_reduce_1stageIDF16bEEvv"})
            QTest::newRow(name) << true;
        for (const char* name : {"void at::native::reduce_kernel<512>(int)", "void gemm<deep_ep::Layout>(ncclComm*)",
                                 "triton_poi_fused_all_reduce_0", "void deep_gemm::fp8_gemm<1>(int)"})
            QTest::newRow(name) << false;
    }

    void kernelsOfCommunicationLibrariesAreCollectives()
    {
        QFETCH(bool, isCollective);
        COMPARE(partsOf(*KinetoTrace().kernel(QTest::currentDataTag(), 10, 5).rank()),
                isCollective ? "0, 5, 1" : "5, 0, 0");
    }

    void aCollectiveNameMakesOnlyAKernelACollective()
    {
        const char* named = R"("Collective name": "allreduce")";
        const std::string trace = KinetoTrace()
                                      .op("record_param_comms", 1, 2, 1, named)
                                      .slice("kernel", "exchange", 0, 7, 10, 5, named)
                                      .slice("kernel", "exchange", 0, 7, 20, 3)
                                      .json();
        const Files files{{"t.json", trace}};
        for (const Files& form : {files, exportOf(files)}) {
            const Opened profile(form);
            COMPARE(partsOf(*profile.rank), "3, 5, 1");
            COMPARE(profile.rank->role(profile.slice("record_param_comms")), Role::HostOperator);
        }
    }

    void kernelsThatDriveACollectiveAreItsSubTasks_data()
    {
        QTest::addColumn<QString>("type");
        QTest::newRow("allreduceAicpuKernel") << QStringLiteral("AI_CPU");
        QTest::newRow("AivKernel") << QStringLiteral("COMMUNICATION");
        QTest::newRow("allGatherAivKernel") << QStringLiteral("AI_VECTOR_CORE");
    }

    void kernelsThatDriveACollectiveAreItsSubTasks()
    {
        QFETCH(QString, type);
        const std::string name = QTest::currentDataTag();
        const std::string timeline = ascendTimeline(ascendTaskEvent(name, 5, 1200, 300, type.toStdString()));
        const std::string table = ascendTable(fmt::format("5,{},{},1200,300\n", name, type.toStdString()));
        const std::string database = databaseBytes(fmt::format(
            R"(CREATE TABLE STRING_IDS(id, value);
INSERT INTO STRING_IDS VALUES (1,'mm'),(2,'AI_CORE'),(3,'{}'),(4,'{}'),(5,'hcom_allReduce__1_0_1');
CREATE TABLE TASK(startNs, endNs, globalTaskId, taskType, streamId);
INSERT INTO TASK VALUES (1000000,1100000,1,2,2),(1200000,1500000,2,4,5);
CREATE TABLE COMPUTE_TASK_INFO(name, globalTaskId, taskType); INSERT INTO COMPUTE_TASK_INFO VALUES (1,1,2),(3,2,4);
CREATE TABLE COMMUNICATION_OP(opName, startNs, endNs); INSERT INTO COMMUNICATION_OP VALUES (5,1200000,1500000);)",
            name, type.toStdString()));
        for (const Files& files : {Files{{"alone.json", timeline}}, Files{{"kernel_details.csv", table}},
                                   Files{{"trace_view.json", timeline}, {"kernel_details.csv", table}},
                                   Files{{"trace_view.json", timeline}, {"kernel_details.csv", ascendTable("")}},
                                   Files{{"msprof_1.db", database}}}) {
            const Opened profile(files);
            COMPARE(partsOf(*profile.rank), "100, 300, 1");
            COMPARE(profile.rank->role(profile.slice(name)), Role::SubTask);
        }
    }

    void aCollectiveThatATableListsTwiceCountsOnce()
    {
        const Opened profile(
            Files{{"trace_view.json", ascendTimeline(ascendTaskEvent("hcom_allReduce__1_0_1", 5, 1200, 300, "HCCL"))},
                  {"kernel_details.csv", ascendTable("5,hcom_allReduce__1_0_1,HCCL,1200,300\n")}});
        COMPARE(partsOf(*profile.rank), "100, 300, 1");
    }

    void aDriverWithNoCollectiveStandsForIt()
    {
        COMPARE(partsOf(*importTrace(ascendTimeline(ascendTaskEvent("AivKernel", 5, 1600, 50, "AIV")))), "100, 350, 2");
    }

    void onlyAHelperStreamsOtherKernelsDriveToo()
    {
        const auto partsWithDriverOn = [](int stream) {
            return partsOf(*importTrace(
                ascendTimeline(ascendTaskEvent("MatmulAllReduceMc2AicpuKernel", stream, 1200, 200, "AI_CPU") +
                               ascendTaskEvent("helper", stream, 1400, 40, "AI_CPU"))));
        };
        COMPARE(partsWithDriverOn(5), "100, 300, 1");
        COMPARE(partsWithDriverOn(2), "140, 300, 1");
    }

    void theThreadOfCollectivesNeedsNoGroup()
    {
        COMPARE(partsOf(*importTrace(ascendTimeline("", "Communication"))), "100, 300, 1");
    }

    void aGraphThatNsightRecordsWholeIsLinkedWork()
    {
        const Opened profile(Files{{"r.sqlite", databaseBytes(R"(CREATE TABLE StringIds(id, value);
INSERT INTO StringIds VALUES (1,'cudaGraphLaunch_v10000');
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, "end", globalTid, correlationId, nameId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1000,2000,16777217,9,1);
CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE(start, "end", deviceId, streamId, correlationId, globalPid, graphId);
INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (3000,10000,0,7,9,16777216,4);)")}});
        COMPARE(partsOf(*profile.rank), "7, 0, 0");
        COMPARE(profile.slice("CUDA graph 4").launcher, profile.all("cudaGraphLaunch").at(0));
        COMPARE(codesOf(profile.rank->diagnostics), "whole-graphs*1");
    }

    void otherBackEndsLaunchTheirWork()
    {
        for (const auto& [call, task] : {std::pair("xpu_runtime", "kernel"),
                                         {"privateuse1_driver", "kernel"},
                                         {"mtia_runtime", "mtia_ccp_events"}}) {
            const RankPtr rank = KinetoTrace()
                                     .slice(call, "launch", 100, 1, 1, 2, R"("correlation": 5)")
                                     .slice(task, "work", 0, 7, 10, 4, R"("correlation": 5)")
                                     .rank();
            COMPARE(partsOf(*rank), "4, 0, 0");
            COMPARE(rank->slice(sliceNamed(*rank, "work")).launcher, sliceNamed(*rank, "launch"));
        }
        const RankPtr rank = KinetoTrace()
                                 .slice("xpu_runtime", "urEventWait", 100, 1, 1, 2)
                                 .slice("xpu_driver", "zeMemAllocDevice", 100, 1, 5, 2)
                                 .slice("collective_comm", "on host", 100, 2, 1, 2)
                                 .slice("collective_comm", "on device", 0, 8, 20, 6)
                                 .kernel("work", 10, 4)
                                 .rank();
        QVERIFY(rank->traits(rank->slice(sliceNamed(*rank, "urEventWait"))).blocking == Blocking::OneStream);
        QVERIFY(rank->traits(rank->slice(sliceNamed(*rank, "zeMemAllocDevice"))).activity == HostActivity::Allocation);
        COMPARE(partsOf(*rank), "4, 6, 1");
    }

    void correlationZeroLinksNothing()
    {
        const RankPtr rank =
            KinetoTrace()
                .slice("cuda_runtime", "hipGetDevice", 100, 1, 1, 2, R"("correlation": 0)")
                .slice("kernel", "work", 0, 7, 10, 4, R"("correlation": 0)")
                .raw(R"({"ph":"s","cat":"ac2g","name":"ac2g","id":0,"pid":100,"tid":1,"ts":1})")
                .raw(R"({"ph":"f","cat":"ac2g","name":"ac2g","id":0,"pid":0,"tid":7,"ts":10,"bp":"e"})")
                .rank();
        COMPARE(rank->slice(sliceNamed(*rank, "work")).launcher, SliceId::None);
        QVERIFY(rank->flows.empty());
    }

    void aPythonThreadWithADevicesPidIsOnTheHost()
    {
        const RankPtr rank = KinetoTrace()
                                 .raw(R"({"ph":"M","name":"process_name","pid":0,"args":{"name":"python"}})")
                                 .raw(R"({"ph":"M","name":"process_labels","pid":0,"args":{"labels":"GPU 0"}})")
                                 .slice("python_function", "threading.py(1): run", 0, 0, 1, 50)
                                 .kernel("work", 10, 4)
                                 .rank();
        const TrackInfo& thread = rank->trackOf(sliceNamed(*rank, "threading.py(1): run")).info;
        COMPARE(fmt::format("{} {} {}", sideKey(thread.side), thread.process, thread.name), "host python Thread 0");
        COMPARE(rank->trackOf(sliceNamed(*rank, "work")).info.process, "GPU 0");
    }

    void currentMindSporeHasStepsAndCpuUse()
    {
        const std::string marker =
            R"(,{"ph":"X","name":"Python::PythonObserved::ProfilerStep#6","pid":1,"tid":1,"ts":900,"dur":700})";
        const Opened profile(Files{
            {"a_ascend_ms/profiler_info_8.json", "{}"},
            {"a_ascend_ms/ASCEND_PROFILER_OUTPUT/trace_view.json", ascendTimeline(marker)},
            {"a_ascend_ms/FRAMEWORK/minddata_cpu_utilization_0.json",
             R"({"time_stamp": [1, 2], "device_info": {"user_utilization": [10, 30]}})"},
            {"a_ascend_ms/FRAMEWORK/pipeline_profiling_0.json", R"({"op_info": [{"op_id": 0, "op_type": "BatchOp"}]})"},
            {"b_ascend_ms/profiler_info_9.json", "{}"},
            {"b_ascend_ms/ASCEND_PROFILER_OUTPUT/trace_view.json", ascendTimeline(marker)}});
        const Rank& rank = *profile.rank;
        COMPARE(fmt::format("{} {} {}", rank.number, rank.steps.at(0).number, partsOf(rank)), "8 6 100, 300, 1");
        COMPARE(rank.resources.cpuSeries.at(0).values.samples[1].value, 30.0);
        COMPARE(rank.resources.pipeline.operators.at(0).type, "BatchOp");
        COMPARE(codesOf(discoverRuns(profile.folder.path()).value()[0].diagnostics), "");
    }
};

STEPSCOPE_TEST(TestDeviceWork)

} // namespace stepscope::test

#include "TestDeviceWork.moc"
