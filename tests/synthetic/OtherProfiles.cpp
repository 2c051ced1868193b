#include "tests/synthetic/Profiles.h"
#include "tests/synthetic/Snapshots.h"
#include "tests/synthetic/XPlanes.h"

namespace stepscope::test {
namespace {

// 83886080 is process 5, and 83886087 its thread 7.
constexpr const char* kNsightTables = R"sql(
CREATE TABLE StringIds(id INTEGER PRIMARY KEY, value TEXT);
INSERT INTO StringIds VALUES (1,'void gemm<float>(int)'),(2,'gemm'),(3,'ncclDevKernel_AllReduce'),(4,'cudaLaunchKernel_v7000'),(5,'step 4');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, "end", deviceId, streamId, correlationId, globalPid, demangledName, shortName, gridX, gridY, gridZ);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (2000,5000,0,7,11,83886080,1,2,64,1,1),(5000,7000,0,20,12,83886080,3,3,1,1,1);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY(start, "end", deviceId, streamId, correlationId, globalPid, bytes, copyKind);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (1500,1900,0,7,10,83886080,4096,1);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, "end", globalTid, correlationId, nameId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1200,1300,83886087,11,4);
CREATE TABLE NVTX_EVENTS(start, "end", eventType, globalTid, text, textId);
INSERT INTO NVTX_EVENTS VALUES (1000,8000,59,83886087,NULL,5),(1100,1400,59,83886087,'aten::mm, seq = 1, op_id = 2',NULL),
 (1450,NULL,34,83886087,'mark',NULL),(0,NULL,75,83886087,'a domain',NULL);
CREATE TABLE TARGET_INFO_GPU(id, name, totalMemory);
INSERT INTO TARGET_INFO_GPU VALUES (0,'Synthetic GPU',1073741824);
)sql";

} // namespace

Files nsightProfile()
{
    return {{"report.sqlite", databaseBytes(kNsightTables)}};
}

std::string kinetoTrace(int rank)
{
    return R"json({"distributedInfo": {"rank": )json" + std::to_string(rank) +
           R"json(}, "deviceProperties": [{"id": 0, "name": "G", "totalGlobalMem": 4096}],
"traceEvents": [
{"ph":"M","name":"thread_name","pid":1,"tid":1,"args":{"name":"main\u00e9"}},
{"ph":"X","cat":"user_annotation","name":"ProfilerStep#1","pid":1,"tid":1,"ts":100,"dur":90},
{"ph":"X","cat":"cpu_op","name":"aten::mm","pid":1,"tid":1,"ts":110.5,"dur":20,"args":{"Input Dims":[[2,3],[3]],"External id":4}},
{"ph":"X","cat":"cuda_runtime","name":"cudaLaunchKernel","pid":1,"tid":1,"ts":115,"dur":5,"args":{"correlation":9}},
{"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":1.3e2,"dur":30,"args":{"correlation":9}},
{"ph":"X","cat":"kernel","name":"ncclAllReduce","pid":0,"tid":8,"ts":"150","dur":30,"args":{"In msg nelems":8,"dtype":"Float"}},
{"ph":"s","cat":"ac2g","name":"ac2g","id":9,"pid":1,"tid":1,"ts":115},
{"ph":"f","cat":"ac2g","name":"ac2g","id":9,"pid":0,"tid":7,"ts":130,"bp":"e"},
{"ph":"i","name":"[memory]","pid":1,"tid":1,"ts":112,"args":{"Addr":64,"Bytes":512,"Total Allocated":512,"Total Reserved":1024,"Device Type":1,"Device Id":0}},
{"ph":"B","name":"open","pid":1,"tid":2,"ts":120},{"ph":"E","pid":1,"tid":2,"ts":125,"args":{"k":NaN}},
{"ph":"b","cat":"a","name":"async","id":"0x1","pid":1,"ts":121},{"ph":"e","cat":"a","name":"async","id":"0x1","pid":1,"ts":129},
{"ph":"C","name":"power","pid":0,"ts":100,"args":{"W":70}}
], "baseTimeNanoseconds": 1700000000000000000})json";
}

const std::map<std::string, Files>& allSyntheticProfiles()
{
    static const std::map<std::string, Files> kProfiles = [] {
        const std::string trace = kinetoTrace();
        Files tables = ascendTextProfile();
        tables.erase("ASCEND_PROFILER_OUTPUT/trace_view.json");
        Files totals = tables;
        std::erase_if(totals, [](const auto& file) { return !file.first.ends_with("op_statistic.csv"); });
        return std::map<std::string, Files>{
            {"ascend-text", ascendTextProfile()},
            {"ascend-tables", tables},
            {"ascend-totals", totals},
            {"ascend-database", ascendDatabaseProfile()},
            {"ascend-waiting", ascendWaitingProfile()},
            {"ascend-cluster", ascendClusterTables()},
            {"msprof-tables", msprofTablesProfile()},
            {"msprof-timeline", msprofTimelineProfile()},
            {"mindspore-ascend", mindSporeAscendProfile()},
            {"mindspore-gpu", mindSporeGpuProfile()},
            {"mindspore-totals", mindSporeTotalsProfile()},
            {"mindspore-display", mindSporeDisplayProfile()},
            {"dump", tensorDump()},
            {"nsight", nsightProfile()},
            {"rocprof", {{"7_results.json", rocprofResults()}}},
            {"xplane", {{"host.xplane.pb", jaxSpace()}}},
            {"snapshot", {{"memory.pickle", trainingSnapshot().pickle()}}},
            {"kineto", {{"trace.json", trace}}},
            {"export-kineto", exportOf({{"trace.json", trace}})},
            {"export-ascend", exportOf(ascendTextProfile())},
            {"summary-kineto", summaryOf({{"trace.json", trace}})},
            {"summary-ascend", summaryOf(ascendTextProfile())},
            {"summary-totals", summaryOf(mindSporeTotalsProfile())},
            {"kineto-utf16", {{"trace.json", utf16Bytes(std::u16string(trace.begin(), trace.end()))}}},
            {"kineto-gzip", {{"trace.json.gz", gzipBytes(trace.substr(0, 500)) + gzipBytes(trace.substr(500))}}},
            {"kineto-zstd", {{"trace.json.zst", archiveBytes({{"data", trace}}, "zst")}}},
            {"kineto-xz", {{"trace.json.xz", archiveBytes({{"data", trace}}, "xz")}}},
            {"table-gzip", {{"op_summary_1.csv.gz", gzipBytes(msprofTablesProfile().begin()->second)}}},
            {"zip", {{"profile.zip", archiveBytes(msprofTablesProfile(), "zip")}}},
            {"tar", {{"profile.tar", archiveBytes(msprofTablesProfile(), "tar")}}},
            {"tar-gzip", {{"profile.tar.gz", archiveBytes(msprofTablesProfile(), "tar.gz")}}},
        };
    }();
    return kProfiles;
}

} // namespace stepscope::test
