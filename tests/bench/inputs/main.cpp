// Writes a synthetic profile of a table-based format, of many names or of a parallel job, of any size, for benchmarks.

#include "core/io/Decimal.h"
#include "tests/synthetic/ParallelJob.h"

#include <fmt/os.h>
#include <sqlite3.h>

#include <filesystem>
#include <map>

namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kFirstUs = 1'700'000'000'000'000;
/// Each step runs these many different operators.
constexpr std::int64_t kOperators = 2000;
constexpr std::int64_t kSpacingUs = 50;

std::string operatorName(std::int64_t row)
{
    const std::int64_t number = row % kOperators;
    return fmt::format("Default/network/layer{}/block{}/MatMul{}-op{}", number / 80, number / 10 % 8, number % 10,
                       number);
}

fmt::ostream createFile(const fs::path& path)
{
    create_directories(path.parent_path());
    return fmt::output_file(path.string());
}

void writeOpSummary(const fs::path& folder, std::int64_t rows)
{
    auto file = createFile(folder / "mindstudio_profiler_output/op_summary_20240101000000.csv");
    file.print(
        "Model ID,Task ID,Stream ID,Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us),Task Wait Time(us),Block Dim,"
        "Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats,aic_mac_ratio,aic_scalar_ratio,"
        "aic_mte2_ratio,aiv_vec_ratio,aic_cube_fops\n");
    for (std::int64_t row = 0; row < rows; ++row) {
        file.print(
            "1,{},{},{},MatMul{},AI_CORE,{}.{:03}\t,{}.{:03},1.5,24,\"\"\"4096,{};2048,1024\"\"\",FLOAT16;FLOAT16,ND;ND,"
            "\"\"\"4096,1024\"\"\",FLOAT16,ND,0.{:03},0.12,0.{:03},0.0,17179869184\n",
            row % 65536, row % 4, operatorName(row), row % 10, kFirstUs + row * kSpacingUs, row * 7 % 1000,
            5 + row % 37, row * 13 % 1000, 64 << row % 5, row * 31 % 997, row * 17 % 991);
    }
}

/// Half of the rows are the device's and half the host's.
void writeMindSpore(const fs::path& folder, std::int64_t rows)
{
    createFile(folder / "start_time_0.txt")
        .print("host_monotonic_raw_time(ns): 1000\ndevice_start_time(ns): 1000000\n");
    auto device = createFile(folder / "output_timeline_data_0.txt");
    device.print("op_name, stream_id, start_time(ms), duration(ms)\n");
    for (std::int64_t row = 0; row < rows / 2; ++row)
        device.print("{},{},{}.{:03}17,0.0{}\n", operatorName(row), row % 4, 1000 + row * kSpacingUs / 1000,
                     row * kSpacingUs % 1000, 10 + row % 37);

    auto host = createFile(folder / "cpu_op_execute_timestamp_0.txt");
    for (std::int64_t first = 0; first < kOperators; ++first) {
        host.print("{};HostCpuOps;", operatorName(first));
        for (std::int64_t row = first; row < rows / 2; row += kOperators)
            host.print("{},0.0{},4211 ", 1000 + row * kSpacingUs * 1000, 10 + row % 29);
        host.print("\n");
    }
}

/// The script has a table `n` of the numbers `i` below `count`, with a start time `t`.
void writeDatabase(const fs::path& path, std::int64_t count, const std::string& script)
{
    create_directories(path.parent_path());
    remove(path);
    sqlite3* handle = nullptr;
    sqlite3_open(path.c_str(), &handle);
    const std::unique_ptr<sqlite3, int (*)(sqlite3*)> owner(handle, sqlite3_close);
    const std::string sql =
        fmt::format("PRAGMA journal_mode = OFF; CREATE TEMP VIEW n AS WITH RECURSIVE c(i) AS "
                    "(SELECT 0 UNION ALL SELECT i + 1 FROM c LIMIT {}) SELECT i, {} + i * {} AS t FROM c; {}",
                    count, kFirstUs * 1000, kSpacingUs * 1000, script);
    if (sqlite3_exec(handle, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
        throw std::runtime_error(sqlite3_errmsg(handle));
}

/// A third each of kernels, runtime calls and host operators.
void writeAscendDatabase(const fs::path& folder, std::int64_t rows)
{
    writeDatabase(folder / "ascend_pytorch_profiler_0.db", rows / 3, R"sql(
CREATE TABLE STRING_IDS AS SELECT i AS id, 'aclnnOperator' || i AS value FROM n LIMIT 2000;
INSERT INTO STRING_IDS VALUES (5000, 'AI_CORE'), (5001, '"4096,2048;2048,1024"'), (5002, 'launch');
CREATE TABLE TASK AS SELECT t + 9000 AS startNs, t + 14000 + i % 37 * 1000 AS endNs, 0 AS deviceId, i AS connectionId,
    i AS globalTaskId, 5000 AS taskType, i % 4 AS streamId, i % 65536 AS taskId FROM n;
CREATE TABLE COMPUTE_TASK_INFO AS SELECT i % 2000 AS name, i AS globalTaskId, 24 AS blockDim, 5000 AS taskType,
    i % 10 AS opType, 5001 AS inputShapes FROM n;
CREATE TABLE CANN_API AS SELECT t + 5000 AS startNs, t + 8000 AS endNs, 12 AS globalTid, i AS connectionId, 5002 AS name FROM n;
CREATE TABLE PYTORCH_API AS SELECT CAST(t AS TEXT) AS startNs, CAST(t + 4000 AS TEXT) AS endNs, 11 AS globalTid,
    i AS connectionId, i % 2000 AS name FROM n;
CREATE TABLE CONNECTION_IDS AS SELECT i AS id, i AS connectionId FROM n;)sql");
}

/// Half kernels and half runtime calls.
void writeNsight(const fs::path& folder, std::int64_t rows)
{
    writeDatabase(folder / "report.sqlite", rows / 2, R"sql(
CREATE TABLE StringIds AS SELECT i AS id, 'void kernel' || i || '<float>(int)' AS value FROM n LIMIT 2000;
INSERT INTO StringIds VALUES (5000, 'cudaLaunchKernel_v7000');
CREATE TABLE TARGET_INFO_CUDA_CONTEXT_INFO AS SELECT 1 AS processId;
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL AS SELECT t + 9000 AS start, t + 14000 + i % 37 * 1000 AS "end", 0 AS deviceId,
    i % 4 AS streamId, i + 1 AS correlationId, 16777216 AS globalPid, i % 2000 AS demangledName, i % 2000 AS shortName,
    64 AS gridX, 1 AS gridY, 1 AS gridZ, 256 AS blockX, 1 AS blockY, 1 AS blockZ FROM n;
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME AS SELECT t AS start, t + 4000 AS "end", 16777217 AS globalTid,
    i + 1 AS correlationId, 5000 AS nameId FROM n;)sql");
}

/// A Kineto trace in which no two slices have the same name.
void writeDistinctNames(const fs::path& folder, std::int64_t slices)
{
    auto file = createFile(folder / "trace.json");
    file.print(R"({{"schemaVersion": 1, "traceEvents": [)");
    for (std::int64_t index = 0; index < slices; ++index) {
        file.print(R"json({}{{"ph":"X","cat":"{}","name":"void kernel_{}<float>(int)",)json"
                   R"json("pid":{},"tid":7,"ts":{},"dur":3}})json",
                   index == 0 ? "" : ",\n", index % 2 == 0 ? "kernel" : "cpu_op", index, index % 2,
                   kFirstUs + index * kSpacingUs);
    }
    file.print("]}}");
}

/// 512 ranks of three steps, with as many layers as give about that many slices.
void writeParallelJob(const fs::path& folder, std::int64_t slices)
{
    constexpr std::int64_t kSlicesForEachLayer = 512 * 3 * 16 * 5;
    const stepscope::test::ParallelJob job{.tensorSize = 8,
                                           .stageCount = 4,
                                           .dataSize = 16,
                                           .layers = static_cast<int>(1 + slices / kSlicesForEachLayer),
                                           .microBatches = 8,
                                           .slowDevice = 203};
    job.forEachTrace(
        [&](const std::string& name, const std::string& json) { stepscope::test::writeFiles({{name, json}}, folder); });
}

} // namespace

int main(int argc, char** argv)
try {
    const std::map<std::string_view, void (*)(const fs::path&, std::int64_t)> writers{
        {"op-summary", writeOpSummary}, {"mindspore", writeMindSpore}, {"ascend-db", writeAscendDatabase},
        {"nsight", writeNsight},        {"names", writeDistinctNames}, {"parallel", writeParallelJob}};
    const auto rows = argc == 4 ? stepscope::parseInteger(argv[2]) : std::nullopt;
    if (!rows || !writers.contains(argv[1]))
        throw std::runtime_error(
            "usage: bench-inputs op-summary|mindspore|ascend-db|nsight|names|parallel SLICES FOLDER");
    writers.at(argv[1])(argv[3], *rows);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 2;
}
