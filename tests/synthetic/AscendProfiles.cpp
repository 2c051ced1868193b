#include "tests/synthetic/Profiles.h"

#include <fmt/format.h>

namespace stepscope::test {
namespace {

constexpr const char* kTraceView = R"json([
{"ph":"M","name":"process_name","pid":1,"tid":0,"args":{"name":"Python"}},
{"ph":"M","name":"process_name","pid":2,"tid":0,"args":{"name":"Ascend Hardware"}},
{"ph":"M","name":"process_name","pid":3,"tid":0,"args":{"name":"HCCL"}},
{"ph":"M","name":"thread_name","pid":3,"tid":0,"args":{"name":"Group 0 Communication"}},
{"ph":"X","name":"ProfilerStep#7","cat":"cpu_op","pid":1,"tid":1,"ts":"1700000000000000.000","dur":1000},
{"ph":"X","name":"aten::mm","cat":"cpu_op","pid":1,"tid":1,"ts":"1700000000000010.000","dur":30},
{"ph":"X","name":"aclnnMm","pid":2,"tid":2,"ts":"1700000000000100.123","dur":200.5,"args":{"Task Type":"AI_CORE","Task Id":5}},
{"ph":"X","name":"wrapper","pid":2,"tid":2,"ts":"1700000000000340.000","dur":30,"args":{"Task Type":"AI_CORE"}},
{"ph":"X","name":"aclnnRelu","pid":2,"tid":2,"ts":"1700000000000350.000","dur":10,"args":{"Task Type":"AI_CORE"}},
{"ph":"X","name":"hcom_allReduce__1_0_1","pid":3,"tid":0,"ts":"1700000000000400.000","dur":300}
])json";

constexpr const char* kKernelDetails =
    "Step Id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes,aic_mac_ratio,aiv_vec_ratio\n"
    "7,2,aclnnMm,MatMulV2,AI_CORE,1700000000000100.124\t,200.5,\"\"\"32,64;64,8\"\"\",0.75,0.0\n"
    "7,2,aclnnRelu,Relu,AI_VECTOR_CORE,1700000000000350.000\t,10,\"\"\"32,8\"\"\",0.0,0.5\n"
    "7,N/A,hcom_allReduce__1_0_1,hcom_allReduce_,HCCL,1700000000000400.000\t,300,N/A,N/A,N/A\n";

constexpr const char* kCommunication = R"json({"step7": {"p2p": {}, "collective": {
"hcom_allReduce__1_0_1@99": {
 "Communication Time Info": {"Start Timestamp(us)": 1700000000000400.0, "Elapse Time(ms)": 0.3, "Transit Time(ms)": 0.1, "Wait Time(ms)": 0.05},
 "Communication Bandwidth Info": {"RDMA": {"Transit Size(MB)": 1}, "HCCS": {"Transit Size(MB)": 2.5}, "SDMA": {"Transit Size(MB)": 2.5}}},
"Total Op Info": {"Communication Time Info": {"Elapse Time(ms)": 0.3}}}}})json";

constexpr const char* kMatrix = R"json({"step7": {"p2p": {}, "collective": {
"allreduce-top1@99": {"0-1": {"Transport Type": "HCCS", "Transit Size(MB)": 2, "Transit Time(ms)": 0.05}},
"allreduce-total@99": {"0-1": {"Transport Type": "HCCS", "Transit Size(MB)": 2.5, "Transit Time(ms)": 0.1}},
"allgather-total@99": {"0-1": {"Transport Type": "HCCS", "Transit Size(MB)": 1, "Transit Time(ms)": 0.02}}}}})json";

constexpr const char* kProfilerTables = R"sql(
CREATE TABLE STRING_IDS(id, value);
INSERT INTO STRING_IDS VALUES (1,'aclnnMm'),(2,'MatMulV2'),(3,'AI_CORE'),(4,'"32,64;64,8"'),(5,'hcom_allReduce__1_0_1'),
 (6,'hcom_allReduce_'),(7,'Memcpy'),(8,'SDMA'),(9,'MEMCPY_ASYNC'),(10,'aten::mm'),(11,'launch'),(12,'PTA'),(13,'aic_mac_ratio'),
 (14,'model.py(3): forward'),(15,'train.py(9): main'),(16,'Enqueue'),(17,'Dequeue@aclnnMm'),(18,'world'),(19,'app');
CREATE TABLE TASK(startNs, endNs, deviceId, connectionId, globalTaskId, taskType, streamId, taskId);
INSERT INTO TASK VALUES (1700000000000100123,1700000000000300623,0,0,1,3,2,5),(1700000000000400000,1700000000000700000,0,1,2,3,4,6),
 (1700000000000410000,1700000000000420000,0,1,3,8,4,6),(1700000000000800000,1700000000000801000,0,2,4,9,2,7);
CREATE TABLE COMPUTE_TASK_INFO(name, globalTaskId, taskType, opType, inputShapes);
INSERT INTO COMPUTE_TASK_INFO VALUES (1,1,3,2,4);
CREATE TABLE TASK_PMU_INFO(globalTaskId, name, value);
INSERT INTO TASK_PMU_INFO VALUES (1,13,0.75);
CREATE TABLE COMMUNICATION_TASK_INFO(name, globalTaskId, taskType, planeId, groupName, size);
INSERT INTO COMMUNICATION_TASK_INFO VALUES (5,3,7,0,18,4096);
CREATE TABLE COMMUNICATION_OP(opName, startNs, endNs, connectionId, groupName, opType);
INSERT INTO COMMUNICATION_OP VALUES (5,1700000000000400000,1700000000000700000,1,18,6);
CREATE TABLE ENUM_API_TYPE(id, name);
INSERT INTO ENUM_API_TYPE VALUES (10000,'node'),(50001,'op'),(50002,'queue');
CREATE TABLE PYTORCH_API(startNs TEXT, endNs TEXT, globalTid, connectionId, name, callchainId, type);
INSERT INTO PYTORCH_API VALUES ('1700000000000010000','1700000000000040000',4294967307,0,10,0,50001),
 ('1700000000000020000','1700000000000021000',4294967307,1,16,NULL,50002),('1700000000000050000','1700000000000070000',4294967308,2,17,NULL,50002);
CREATE TABLE CONNECTION_IDS(id, connectionId);
INSERT INTO CONNECTION_IDS VALUES (0,0),(1,900),(2,900);
CREATE TABLE PYTORCH_CALLCHAINS(id, stack, stackDepth);
INSERT INTO PYTORCH_CALLCHAINS VALUES (0,15,1),(0,14,0);
CREATE TABLE CANN_API(startNs, endNs, type, globalTid, connectionId, name);
INSERT INTO CANN_API VALUES (1700000000000055000,1700000000000060000,10000,4294967308,0,11);
CREATE TABLE STEP_TIME(id, startNs, endNs);
INSERT INTO STEP_TIME VALUES (7,1700000000000000000,1700000000001000000);
CREATE TABLE RANK_DEVICE_MAP(rankId, deviceId);
INSERT INTO RANK_DEVICE_MAP VALUES (3,0);
CREATE TABLE NPU_INFO(id, name);
INSERT INTO NPU_INFO VALUES (0,'Synthetic910');
CREATE TABLE MEMORY_RECORD(component, time_stamp, total_allocated, total_reserved, total_active, device_id);
INSERT INTO MEMORY_RECORD VALUES (12,1700000000000015000,1572864,4194304,1572864,0);
CREATE TABLE NPU_MEM(type, ddr, hbm, timestampNs, deviceId);
INSERT INTO NPU_MEM VALUES (19,0,8388608,1700000000000015000,0);
CREATE TABLE OP_MEMORY(name, size, allocationTime, releaseTime, deviceId);
INSERT INTO OP_MEMORY VALUES (10,524288,1700000000000015000,NULL,0);
CREATE TABLE AICORE_FREQ(deviceId, timestampNs, freq);
INSERT INTO AICORE_FREQ VALUES (0,1700000000000000000,1800);
)sql";

constexpr const char* kAnalysisTables = R"sql(
CREATE TABLE CommAnalyzerTime(hccl_op_name, group_name, start_timestamp, elapse_time, transit_time, wait_time, step);
INSERT INTO CommAnalyzerTime VALUES ('hcom_allReduce__1_0_1','99',1700000000000400.25,0.3,0.1,0.05,'step7');
CREATE TABLE CommAnalyzerBandwidth(hccl_op_name, group_name, transport_type, transit_size, package_size, step);
INSERT INTO CommAnalyzerBandwidth VALUES ('hcom_allReduce__1_0_1','99','HCCS',2.5,2,'step7'),
 ('hcom_allReduce__1_0_1','99','HCCS',2.5,0.5,'step7'),('hcom_allReduce__1_0_1','99','RDMA',1,1,'step7');
CREATE TABLE CommAnalyzerMatrix(hccl_op_name, src_rank, dst_rank, transport_type, transit_size, transit_time, step);
INSERT INTO CommAnalyzerMatrix VALUES ('allreduce-top1','0','1','HCCS',2,0.05,'step7'),('allreduce-total','0','1','HCCS',3.5,0.12,'step7');
CREATE TABLE StepTraceTime(step, computing, communication_not_overlapped, overlapped, free);
INSERT INTO StepTraceTime VALUES ('7',200.5,300,0,499.5);
)sql";

std::string msprofIteration(int number)
{
    return fmt::format(R"json([{{"ph":"M","name":"process_name","pid":3,"tid":0,"args":{{"name":"Ascend Hardware"}}}},
{{"ph":"M","name":"thread_name","pid":3,"tid":9,"args":{{"name":"Step Trace"}}}},
{{"ph":"X","name":"Iteration {0}","pid":3,"tid":9,"ts":5000{0}000,"dur":900}},
{{"ph":"X","name":"Default/net/Conv2D-op1","pid":3,"tid":2,"ts":5000{0}100,"dur":500,"args":{{"Task Type":"AI_CORE"}}}}])json",
                       number);
}

} // namespace

Files ascendTextProfile(int rank)
{
    Files files = inFolder(
        "ASCEND_PROFILER_OUTPUT",
        {{"trace_view.json", kTraceView},
         {"kernel_details.csv", kKernelDetails},
         {"communication.json", kCommunication},
         {"communication_matrix.json", kMatrix},
         {"op_statistic.csv",
          "OP Type,Core Type,Count,Total Time(us),Min Time(us),Max Time(us)\nMatMulV2,AI_CORE,2,401,200,201\n"},
         {"operator_details.csv",
          "Name,Call Stack,Host Total Duration(us)\naten::mm,\"a.py(1);\nb.py(2)\",30\naten::mm,,12.5\n"},
         {"step_trace_time.csv",
          "Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free\n7,210.5,300,0,300,489.5\n"},
         {"memory_record.csv",
          "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Total Active(MB),Device Type\n"
          "APP,1700000000000001.000\t,,8.0,,NPU:0\nPTA,1700000000000015.000\t,1.5,4.0,1.5,NPU:0\n"
          "PTA,1700000000000020.000\t,2.5,4.0,2.5,NPU:0\nPTA,1700000000000500.000\t,1.5,4.0,1.5,NPU:0\n"},
         {"npu_module_mem.csv",
          "Component,Timestamp(us),Total Reserved(MB),Device\nSLOG,1700000000000001.000\t,0.0,NPU:0\n"
          "HCCL,1700000000000001.000\t,3.0,NPU:0\n"},
         {"operator_memory.csv", "Name,Size(KB),Allocation Time(us),Release Time(us),Device Type\n"
                                 "aten::mm,512.0,1700000000000015.000\t,,NPU:0\n"
                                 "aten::mm,1024.0,1700000000000020.000\t,1700000000000500.000\t,NPU:0\n"}});
    files[fmt::format("profiler_info_{}.json", rank)] =
        R"({"config": {"experimental_config": {"_profiler_level": "Level1"}}})";
    return files;
}

Files ascendDatabaseProfile()
{
    return inFolder("ASCEND_PROFILER_OUTPUT", {{"ascend_pytorch_profiler.db", databaseBytes(kProfilerTables)},
                                               {"analysis.db", databaseBytes(kAnalysisTables)}});
}

Files msprofTablesProfile()
{
    return inFolder(
        "mindstudio_profiler_output",
        {{"op_summary_20240101000100.csv",
          "Model ID,Task ID,Stream ID,Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us),Input Shapes,vector_fops,cube_fops\n"
          "1,4,2,Default/网络/MatMul-op1,MatMul,AI_CORE,1700000000000100.001\t,1687.629,\"\"\"32,64;64,8\"\"\",24,32768\n"
          "1,N/A,4294967295,Default/AllReduce-op2,AllReduce,HCCL,1700000000001900.002\t,900,N/A,N/A,N/A\n"},
         {"step_trace_20240101000100.csv",
          "Iteration ID,Iteration End(us),Iteration Time(us),FP to BP Time(us),Iteration Refresh(us),Data Aug Bound(us),Model ID,"
          "Reduce Start(us),Reduce Duration(us),Reduce Start(us),Reduce Duration(us)\n"
          "1,1700000000003000.003\t,3000,1700,1200,N/A,1,1700000000001900.002\t,600,1700000000002500.002\t,300.5\n"}});
}

Files msprofTimelineProfile()
{
    return inFolder(
        "device_2",
        {{"timeline/msprof_2_1_1.json", msprofIteration(1)},
         {"timeline/msprof_2_1_2.json", msprofIteration(2)},
         {"timeline/task_time_2_1_1.json", msprofIteration(1)},
         {"info.json.2", R"({"rank_id": 10})"},
         {"start_info.2", R"({"collectionTimeBegin": "1700000000000000", "clockMonotonicRaw": "50000000000"})"}});
}

} // namespace stepscope::test
