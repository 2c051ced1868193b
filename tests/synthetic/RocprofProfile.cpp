#include "tests/synthetic/Profiles.h"

namespace stepscope::test {

std::string rocprofResults(bool usesTwoGpus)
{
    return R"json({"rocprofiler-sdk-tool":[{"metadata":{"pid":7,"init_time":500,"fini_time":9000,"command":[]},
"agents":[{"id":{"handle":40},"type":1,"gpu_index":-1,"product_name":"A CPU"},
 {"id":{"handle":41},"type":2,"gpu_index":0,"product_name":"Synthetic GPU","mem_banks":[{"size_in_bytes":4096}]},
 {"id":{"handle":42},"type":2,"gpu_index":1,"product_name":"Synthetic GPU"}],
"strings":{"buffer_records":[{"kind":"NONE","operations":[]},
 {"kind":"HIP_RUNTIME_API","operations":["hipLaunchKernel","hipMemcpyAsync"]},
 {"kind":"MARKER_CORE_API","operations":["roctxMarkA","roctxRangePushA"]},
 {"kind":"MEMORY_COPY","operations":["MEMORY_COPY_NONE","MEMORY_COPY_HOST_TO_DEVICE"]}],
 "marker_api":[{"key":1,"value":"step 4"},{"key":2,"value":"aten::mm, seq = 1, op_id = 2, sizes = [[2, 3], [3, 4]]"},
  {"key":9,"value":"a mark"}]},
"kernel_symbols":[{"kernel_id":1,"formatted_kernel_name":"void gemm<float>(int)","arch_vgpr_count":16},
 {"kernel_id":2,"formatted_kernel_name":"ncclDevKernel_Generic"}],
"buffer_records":{"kernel_dispatch":[
 {"correlation_id":{"internal":3},"start_timestamp":2000,"end_timestamp":5000,"stream_id":{"handle":5},
  "dispatch_info":{"agent_id":{"handle":41},"queue_id":{"handle":1},"kernel_id":1,
   "workgroup_size":{"x":256,"y":1,"z":1},"grid_size":{"x":1024,"y":2,"z":1}}},
 {"correlation_id":{"internal":5},"start_timestamp":5000,"end_timestamp":7000,
  "dispatch_info":{"queue_id":{"handle":2},"kernel_id":2,"agent_id":{"handle":)json" +
           std::string(usesTwoGpus ? "42" : "41") + R"json(}}}],
"hip_api":[{"kind":1,"operation":0,"thread_id":7,"correlation_id":{"internal":3},"start_timestamp":1200,"end_timestamp":1300},
 {"kind":1,"operation":1,"thread_id":7,"correlation_id":{"internal":4},"start_timestamp":1450,"end_timestamp":1490}],
"marker_api":[{"kind":2,"operation":1,"thread_id":7,"correlation_id":{"internal":1},"start_timestamp":1000,"end_timestamp":8000},
 {"kind":2,"operation":1,"thread_id":7,"correlation_id":{"internal":2},"start_timestamp":1100,"end_timestamp":1400},
 {"kind":2,"operation":0,"thread_id":7,"correlation_id":{"internal":9},"start_timestamp":1420,"end_timestamp":1421}],
"memory_copy":[{"kind":3,"operation":1,"thread_id":7,"correlation_id":{"internal":4},"start_timestamp":1500,"end_timestamp":1900,
 "src_agent_id":{"handle":40},"dst_agent_id":{"handle":41},"bytes":4096}],
"scratch_memory":[{"kind":4}],"rccl_api":[]}}]})json";
}

} // namespace stepscope::test
