#include "tests/synthetic/Profiles.h"

#include <protozero/pbf_writer.hpp>

#include <array>
#include <cmath>

namespace stepscope::test {
namespace {

std::string padded(std::string bytes, std::size_t size)
{
    bytes.resize(size);
    return bytes;
}

/// The operator's name is given by its hash, 77.
std::string taskRecord()
{
    return padded("ZZ" + padded({}, 2) + rawBytes<std::uint32_t>({2}) + padded(rawBytes<std::uint64_t>({0, 77}), 128) +
                      padded(rawBytes<std::uint64_t>({1}) + "FusedMulAdd", 64) + padded({}, 20) +
                      rawBytes<std::uint32_t>({8, 1, 5, 3}),
                  256);
}

std::string tensorRecord(std::uint64_t iteration, std::uint32_t rows)
{
    return padded("ZZ" + padded({}, 2) + rawBytes<std::uint32_t>({1}) + rawBytes<std::uint64_t>({iteration}) +
                      rawBytes<std::uint32_t>({5, 3, 1, 0, 203, 242, rows, 16}),
                  256);
}

/// Three nodes, which use 1100, 1130 and 1037 bytes.
std::string memoryPlan()
{
    std::string bytes;
    protozero::pbf_writer file(bytes);
    {
        protozero::pbf_writer graph(file, 1);
        graph.add_uint64(1, 4);
        graph.add_uint64(2, 1000);
        const std::array names{"GetNext-op0", "fusion-op1", "MatMul-op2"};
        for (std::uint64_t place = 0; place < names.size(); ++place) {
            protozero::pbf_writer node(graph, 3);
            node.add_string(1, names[place]);
            if (place != 0)
                node.add_uint64(2, place);
            node.add_packed_uint64(4, &place, &place + 1);
        }
        const auto addTensor = [&](std::uint64_t id, std::uint64_t size, std::uint64_t first, std::uint64_t last,
                                   const char* life) {
            protozero::pbf_writer tensor(graph, 4);
            for (const auto& [tag, value] : {std::pair(1, id), {2, size}, {4, first}, {5, last}}) {
                if (value != 0)
                    tensor.add_uint64(tag, value);
            }
            tensor.add_string(6, life);
        };
        addTensor(0, 100, 1, 1, "LifeLongGraphStart");
        addTensor(1, 30, 1, 1, "LifeLongGraphEnd");
        addTensor(2, 7, 2, 2, "LifeLongNone");
        graph.add_uint64(5, 1);
    }
    file.add_uint64(2, 4096);
    return bytes;
}

constexpr const char* kCpuUtilization =
    R"json({"sampling_interval": 1, "cpu_processor_num": 8, "time_stamp": [999, 1000, 1001, 1002],
"device_info": {"user_utilization": [10, 20, 30, 40], "idle_utilization": [90, 80, 70, 61], "runable_processes": [1, 2, 3, 4]},
"process_info": {"user_utilization": [5, 5, 5, 5]},
"op_info": [{"op_id": 1, "metrics": {"user_utilization": [0, 50, 100, 10]}}, {"op_id": -1, "metrics": {"user_utilization": [0, 0, 0, 0]}}]})json";

constexpr const char* kPipeline = R"json({"sampling_interval": 1, "op_info": [
{"op_id": 3, "op_type": "FolderOp", "num_workers": 4, "children": null, "metrics": {"output_queue": {"length": 16, "size": [16, 16, 15, 15]}}},
{"op_id": 2, "op_type": "RepeatOp", "num_workers": 0, "children": [3], "metrics": null},
{"op_id": 1, "op_type": "MapOp", "num_workers": 2, "children": [2], "metrics": {"output_queue": {"length": 16, "size": [0, 1, 0, 1]}}},
{"op_id": 0, "op_type": "BatchOp", "num_workers": 1, "children": [1], "metrics": {"output_queue": {"length": 4, "size": [0, 0, 0, 0]}}}]})json";

constexpr const char* kHcclTrace = R"json({"iteration": 1, "traceEvents": [
{"tid": 2, "ts": 100, "dur": 5, "ph": "X", "name": "Notify Wait", "args": {"task type": "Notify Wait"}},
{"tid": 2, "ts": 105, "dur": 2, "ph": "X", "name": "Memcpy", "args": {"task type": "Memcpy", "src rank": 4294967295, "dst rank": 1, "size": "0x400"}},
{"tid": 2, "ts": 107, "dur": 1, "ph": "X", "name": "RDMASend", "args": {"task type": "RDMASend", "src rank": 0, "dst rank": 8, "size": 4096}},
{"tid": 2, "ts": 108, "dur": 9, "ph": "X", "name": "Notify Wait", "args": {"task type": "Notify Wait"}}]})json";

} // namespace

Files mindSporeAscendProfile()
{
    const std::string tensors = tensorRecord(1, 32) + tensorRecord(2, 48);
    // The host's 1 s is the device's 5 s.
    Files files = inFolder(
        "PROF_000001_20240101000000000_A/device_0",
        {{"host_start.log.0", "[Device0]\nclock_realtime: 17\nclock_monotonic_raw: 1000000000\n"},
         {"dev_start.log.0", "clock_monotonic_raw: 77\ncntvct: 500000000\n"},
         {"data/Framework.hash_dic.0.slice_0", "77:Default/net/fusion-op1\n"},
         {"data/Framework.task_desc_info.0.slice_0", taskRecord()},
         {"data/Framework.tensor_data_info.0.slice_2", tensors.substr(0, 300)},
         {"data/Framework.tensor_data_info.0.slice_10", tensors.substr(300)},
         {"data/Framework.host.vm.graph_desc_info.0.slice_0",
          "op_name:Default/Old-op9 op_type:Old input_id:0 input_format:ND input_data_type:40 input_shape:\"2,3\"\n"}});
    files.merge(Files{
        {"profiler_info_0.json", R"({"context_mode": "graph", "parallel_mode": "data_parallel", "graph_ids": [1, 4]})"},
        {"step_trace_point_info.json",
         R"({"model_1": {"fp_start": "Default/net/fusion-op1", "bp_end": "Default/net/MatMul-op2"}})"},
        {"output_timeline_data_0.txt",
         "op_name, stream_id, start_time(ms), duration(ms)\nDefault/net/fusion-op1,5,5000.1,5e-05\n"
         "Default/net/MatMul-op2,5,5000.2,0.5\nDefault/AllReduce-op3,6,5000.7,0.1\nDefault/net/fusion-op1,5,5001.1,0.00464\n"},
        {"aicpu_intermediate_0.csv",
         "serial_number,kernel_type,total_time,dispatch_time,run_start,run_end\n1,GetNext,0.9,0.1,5000010,5000030\n"},
        {"cpu_op_execute_timestamp_0.txt",
         "Default/loader/Decode-op9;HostCpuOps;1000020003,0.0375,4211 1001020003,0.04,4212 \n"},
        {"framework_raw_0.csv",
         "task_id,stream_id,block_dim,full_op_name,op_name,op_type,subgraph,op_info,graph_id,kernel_type\n"
         R"(4,5,32,Default/net/MatMul-op2,MatMul-op2,MatMulV2,Default,"{""input_0"": {""format"": ""ND"", ""data_type"": ""FLOAT"", ""shape"": ""2,3""}, ""input_1"": {""shape"": [3, 4]}}",1,AI_CORE)"
         "\n"},
        {"flops_0.txt",
         "op_full_name, MFLOPs(10^6), GFLOPS(10^9), FLOPS utilization(%)\nDefault/net/MatMul-op2,1.5,3.0,0.1\n"},
        {"step_trace_raw_0_detail_time.csv",
         "step_num,start_point,end_point,total,fp_point,bp_point,iteration_interval,fp_and_bp,tail,stream_6_0_AllReduce-op3,stream_6_0_AllReduce-op3_start_point,"
         "stream_6_0_AllReduce-op3_end_point,stream_7_0_Send-op4_end_point,stream_7_0_Send-op4_start_point,stream_7_0_Send-op4\n"
         "1,500000000,500100000,100000,500010000,500070000,10000,60000,30000,10000,500070000,500080000,500090000,500085000,5000\n"
         "2,500100000,500200000,100000,500110000,500170000,10000,60000,30000,0,0,0,0,0,0\n"
         "-,500050000,500150000,100000,500060000,500120000,10000,60000,30000,0,0,0,0,0,0\n"},
        {"hccl_raw_0.csv",
         "step_num,communication_cost,wait_cost,link_info,communication_operator_cost\n"
         R"(1,0.06,0.04,"{""1-0"": {""SDMA"": [0.06, 4.096, 68266.6]}}","{""stream_6_0_AllReduce-op3"": [""1"", 0.06, 0.04, {""1-0"": {""SDMA"": [0.06, 4.096, 68266.6]}}]}")"
         "\n-,0.06,0.04,{},{}\n"},
        {"cpu_ms_memory_record_0.txt",
         "Timestamp(ns),Total Allocated(Byte),Total Reserved(Byte),Total Active(Byte)\n1000000007,1024,4096,512\n"},
        {"memory_usage_0.pb", memoryPlan()},
        {"minddata_cpu_utilization_0.json", kCpuUtilization},
        {"pipeline_profiling_0.json", kPipeline},
        {"device_queue_profiling_0.txt", "0 0 1 4 1000\n0 1 1 1 1000\n1 16 1 16 1000\n0 0 2 9 1001\n1 16 2 0 1001\n"},
        {"minddata_aicpu_0.txt", "GetNext_dequeue_wait 5000010 5000012 3\nGetNext_dequeue_wait 5001010 5001090 0\n"},
    });
    return files;
}

Files mindSporeGpuProfile()
{
    return {
        {"start_time_1.txt", "host_monotonic_raw_time(ns): 1000\ngpu_start_time(ns): 1700000000000000001\n"},
        {"cpu_op_execute_timestamp_1.txt", "Default/Decode-op9;HostCpuOps;3000,0.001\n"},
        {"gpu_op_execute_timestamp_1.txt", "Default/a/Conv-op1;GpuOps;1700000000000010000,5 1700000000001010000,5 \n"
                                           "Default/b/Dense-op2;GpuOps;1700000000000020000,5 1700000000001020000,5 \n"},
        {"activity_execute_timestamp_1.txt",
         "void gemm<float, 3>(int; int);14;1700000000000030000;100.25\nvoid gemm<float, 3>(int; int);14;1700000000000140000;50\n"
         "void gemm<float, 3>(int; int);14;1700000000001030000;200\nvoid gemm<float, 3>(int; int);14;1700000000001240000;50\n"
         "ncclAllReduce;21;1700000000000300000;100\nMemcpyHtoD;7;1700000000000001000;2\n"},
        {"gpu_activity_data_1.csv",
         "name,type,op_full_name,stream_id,block_dim,grid_dim,occurrences\n"
         "\"void gemm<float, 3>(int; int)\",cuLaunchKernel,Default/a/Conv-op1,14,\"256,1,1\",\"64,1,1\",2\n"
         "\"void gemm<float, 3>(int; int)\",cuLaunchKernel,Default/b/Dense-op2,14,\"128,1,1\",\"8,1,1\",2\n"},
        {"gpu_framework_1.txt",
         "Conv2D;Conv-op1;0;input_0:[8,3];input_1:[3]\nConv2D;Conv-op1;0;input_0:[16,3];input_1:[3]\n"},
        {"step_trace_profiling_1.txt",
         "g,1700000000000000000 f,1700000000000010000 b,1700000000000200000 e,1700000000000500000 "
         "Default/AllReduce-op3,1700000000000290000,1700000000000410000\n"
         "g,1700000000001000000 f,1700000000001010000 b,1700000000001300000 e,1700000000001500000\n"},
        {"minddata_getnext_profiling_1.txt", "GetNext 1700000000000000000 1700000000000000700 2\n"},
    };
}

Files mindSporeTotalsProfile()
{
    return {
        {"aicore_intermediate_0_type.csv", "op_type,execution_time,execution_frequency,percent\nMatMul,1.5,3,100\n"},
        {"output_op_compute_time_0.txt",
         "====op compute time====\nop_name compute_time(ms) stream_id\n------ ---- ---\nDefault/MatMul-op2 1.5  519\ntotal op  1.5 0\n"},
        {"output_data_preprocess_aicpu_0.txt",
         "serial_number node_type_name total_time(ms) dispatch_time(ms) run_start run_end\n1 GetNext 0.888 0.1 10 20\n"},
        {"cpu_op_type_info_0.csv",
         "op_type,type_occurrences,execution_frequency(per-step),total_compute_time\nDecode,4,2,0.25\n"},
        {"ascend_cluster_analyse_model-parallel_1_8_0.csv",
         "computation_time,communication_alone_time\n13.8202,164.476\n14,160\n"},
        {"flops_summary_0.json", R"({"FLOPs": 107.5, "FLOPS": 5385.552, "FLOPS_Utilization": 0.23})"},
        {"hccl_info_0/AllReduce-op3/iter1.trace", kHcclTrace},
        {"memory_usage_summary_0.json", R"({"capacity": 32, "peak_mem": 2.5, "static_mem": 1})"},
        {"memory_usage_details_0.json", R"({"0": {"static_mem": 1, "fp_start": 10, "bp_end": 20, "lines": [1.5, 2],
"nodes": [{"node_id": 10, "name": "A-op1"}, {"node_id": 20, "name": "B-op2"}],
"breakdowns": [[{"tensor_name": "Tensor-1", "size": 0.5}], [{"tensor_name": "Tensor-1", "size": 0.5}, {"tensor_name": "Tensor-2", "size": 0.5}]]}})"},
        {"minddata_pipeline_raw_0.csv",
         "op_id,op_type,num_workers,output_queue_size,output_queue_length,sample_interval,children_id\n"
         "0,BatchOp,4,\"[0, 2]\",64,10,[1]\n1,FolderOp,8,\"[0, 0]\",128,10,\n"},
        {"dataset_iterator_profiling_0.txt", "1 64 1 3\n"},
    };
}

Files mindSporeDisplayProfile()
{
    return {{"ascend_timeline_display_0.json", R"json([
{"name":"process_labels","ph":"M","pid":0,"args":{"labels":"AI Core Op"}},
{"name":"1","ph":"X","pid":0,"tid":100000,"ts":100,"dur":90},
{"name":"Default","ph":"X","pid":0,"tid":100001,"ts":110,"dur":40,"scope_level":0},
{"name":"MatMul-op2","ph":"X","pid":0,"tid":5,"ts":110,"dur":40},
{"name":"GetNext","ph":"X","pid":9000,"tid":7,"ts":101,"dur":5},
{"name":"AllReduce-op3","ph":"X","pid":10000,"tid":6,"ts":150,"dur":30},
{"name":"Decode-op9","ph":"X","pid":11000,"tid":100003,"ts":102,"dur":3}
])json"}};
}

Files tensorDump()
{
    Files files = inFolder(
        "rank_0/Net/0/1",
        {{"MatMulV2.Default--net--MatMul-op2.4.5.1700000000000002.output.0.ND.npy",
          npyBytes("<f4", "(2, 2)", rawBytes({1.0F, NAN, -3.0F, INFINITY}))},
         {"FusedMulAdd.Default--net--fusion-op1.3.5.1700000000000001.input.1.ND.float16.npy",
          npyBytes(">f2", "(2,)", {"\x3c\x00\xc0\x00", 4}, 2)},
         {"123.npy", npyBytes("|b1", "()", "\1")},
         {"mapping.csv", "123.npy,Less.Default--block.0--Less-op5.6.5.1700000000000004.output.0.DefaultFormat.npy\n"},
         {"statistic.csv",
          "Op Type,Op Name,Task ID,Stream ID,Timestamp,IO,Slot,Data Size,Data Type,Shape,Max Value,Min Value,Avg Value,Count,NaN Count,Negative Inf Count,Positive Inf Count\n"
          "FusedMulAdd,Default--net--fusion-op1,3,5,1700000000000001,input,1,4,float16,\"(2)\",1,-2,-0.5,2,0,0,0,\n"
          "Exp,Default--Exp-op7,8,5,1700000000000003,output,0,24,float32,\"(2,3)\",9.5,0.5,4,6,0,1,2,\n"},
         {"Opdebug.Node_OpDebug.0.0.1700000000000009.json",
          R"({"DHA Atomic Add": {"task_id": 0, "stream_id": 0, "status": 0}, "AI Core": {"task_id": 6, "stream_id": 5, "status": 32}})"}});
    files["rank_0/Net/0/constants/Parameter.data-1.0.0.1700000000000000.output.0.DefaultFormat.npy"] =
        npyBytes("<f8", "(1,)", rawBytes({-HUGE_VAL}));
    return files;
}

} // namespace stepscope::test
