#include "core/import/mindspore/MindSporeReaders.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/Json.h"
#include "core/io/PlainLines.h"

namespace stepscope {
namespace {

std::vector<TimeNs> sampleTimes(JsonValue stamps)
{
    std::vector<TimeNs> timesNs;
    for (const JsonValue stamp : stamps)
        timesNs.push_back(stamp.integer(kFromMs).value_or(timesNs.empty() ? 0 : timesNs.back()));
    return timesNs;
}

/// Samples beyond the given times follow at the interval.
Counter sampledSeries(JsonValue values, std::span<const TimeNs> timesNs, double intervalMs)
{
    Counter series;
    std::size_t index = 0;
    for (const JsonValue value : values) {
        const auto beyond =
            static_cast<double>(index + (timesNs.empty() ? 0 : 1)) - static_cast<double>(timesNs.size());
        const TimeNs timeNs =
            index < timesNs.size()
                ? timesNs[index]
                : std::clamp((timesNs.empty() ? 0 : timesNs.back()) + roundToInteger(beyond * intervalMs * 1e6),
                             -kMaxTimeNs, kMaxTimeNs);
        if (const auto number = value.real())
            series.samples.push_back({timeNs, *number});
        ++index;
    }
    series.finish();
    return series;
}

Result<> readCpuUtilization(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    const auto document = JsonDocument::read(file, job);
    if (!document)
        return failure(document.error());
    const JsonValue root = document->root();
    if (!root["device_info"].isObject() && !root["process_info"].isObject())
        return failure(file, msg("It lacks the key “%1”.", "device_info"));
    Resources& resources = builder.resources();
    resources.cpuIntervalMs = root["sampling_interval"].real();
    resources.cpuProcessors = root["cpu_processor_num"].integer();
    resources.cpuSeries.clear();
    const std::vector<TimeNs> timesNs = sampleTimes(root["time_stamp"]);
    const auto addAll = [&](const char* scope, std::optional<std::int64_t> id, JsonValue metrics) {
        for (const JsonValue metric : metrics) {
            if (!metric.isArray())
                continue;
            resources.cpuSeries.push_back({scope, id, std::string(metric.key()),
                                           sampledSeries(metric, timesNs, resources.cpuIntervalMs.value_or(1))});
            Counter& values = resources.cpuSeries.back().values;
            values.unit = metric.key().ends_with("utilization") ? CounterUnit::Percent : CounterUnit::Plain;
            if (values.samples.size() != timesNs.size()) {
                builder.diagnostics().warn("uneven-samples", file,
                                           msg("The series %1 has %2 samples for %3 times.", excerpt(metric.key()),
                                               values.samples.size(), timesNs.size()));
            }
        }
    };
    addAll("machine", {}, root["device_info"]);
    addAll("process", {}, root["process_info"]);
    for (const JsonValue entry : root["op_info"]) {
        if (const auto id = entry["op_id"].integer(); id >= 0)
            addAll("op", id, entry["metrics"]);
    }
    return {};
}

/// One thread samples the queues and the CPU together, so series of one length have the same times.
void timeOperatorQueues(Resources& resources)
{
    Pipeline& pipeline = resources.pipeline;
    const Counter* cpu = resources.cpuSeries.empty() ? nullptr : &resources.cpuSeries.front().values;
    pipeline.operatorsTimed =
        cpu != nullptr && std::ranges::all_of(pipeline.operators, [&](const PipelineOperator& one) {
            return one.queue.samples.empty() || one.queue.samples.size() == cpu->samples.size();
        });
    if (!pipeline.operatorsTimed)
        return;
    for (PipelineOperator& one : pipeline.operators) {
        for (std::size_t index = 0; index < one.queue.samples.size(); ++index)
            one.queue.samples[index].timeNs = cpu->samples[index].timeNs;
    }
}

std::vector<std::int64_t> integersOf(JsonValue array)
{
    std::vector<std::int64_t> numbers;
    for (const JsonValue item : array) {
        if (const auto number = item.integer())
            numbers.push_back(*number);
    }
    return numbers;
}

Result<> readPipelineJson(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    const auto document = JsonDocument::read(file, job);
    if (!document)
        return failure(document.error());
    const JsonValue root = document->root();
    if (!root["op_info"].isArray())
        return failure(file, msg("It lacks the key “%1”.", "op_info"));
    const double intervalMs = root["sampling_interval"].real().value_or(1);
    for (const JsonValue entry : root["op_info"]) {
        const JsonValue queue = entry["metrics"]["output_queue"];
        if (const auto id = entry["op_id"].integer()) {
            builder.resources().pipeline.operators.push_back({*id, std::string(entry["op_type"].text()),
                                                              entry["num_workers"].integer(),
                                                              integersOf(entry["children"]), queue["length"].integer(),
                                                              sampledSeries(queue["size"], {}, intervalMs)});
        } else {
            builder.diagnostics().warn("bad-record", file, msg("It lacks the key “%1”.", "op_id"));
        }
    }
    return {};
}

Result<> readPipelineTable(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    auto table = TableReader::open(file, {"op_id", "op_type"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field id = table->field("op_id");
    const Field type = table->field("op_type");
    const Field workers = table->field("num_workers");
    const Field sizes = table->field("output_queue_size");
    const Field capacity = table->field("output_queue_length");
    const Field interval = table->field("sample_interval");
    const Field children = table->field("children_id");
    return table->forEachRow([&] {
        const auto number = table->integer(id);
        const auto list = [&](Field field) {
            return JsonDocument::parse(std::string(table->text(field).empty() ? "[]" : table->text(field)));
        };
        const auto samples = list(sizes);
        const auto feeders = list(children);
        if (!number || !samples || !feeders)
            return false;
        builder.resources().pipeline.operators.push_back(
            {*number, validUtf8(table->text(type)), table->integer(workers), integersOf(feeders->root()),
             table->integer(capacity), sampledSeries(samples->root(), {}, table->real(interval).value_or(1))});
        return true;
    });
}

std::optional<TimeNs> takeQueueTime(std::string_view& line, int power)
{
    const auto timeNs = parseScaled(takeWord(line), power);
    return timeNs && isValidTime(*timeNs) ? timeNs : std::nullopt;
}

Result<> readHostQueue(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    FlatVector<QueueRecord>& records = builder.resources().pipeline.hostQueue;
    QueueRecord costs; // A batch's costs stand before its record, or in some versions after it.
    auto read =
        readPlainLines(file, builder.diagnostics(), job, "kind capacity step size time", [&](std::string_view line) {
            const auto isQueue = parseInteger(takeWord(line));
            const auto detail = parseInteger(takeWord(line));
            const auto step = parseInteger(takeWord(line));
            const auto value = takeQueueTime(line, isQueue == 0 ? kFromMs : 0);
            if (!detail || !step || !value || (isQueue != 0 && isQueue != 1))
                return false;
            if (costs.step != *step)
                costs = {*step};
            if (isQueue == 1) {
                records.push_back({*step, *value, detail, takeQueueTime(line, kFromMs), costs.waitNs, costs.pushNs});
            } else if (detail == 0 || detail == 1) {
                QueueRecord& owner = !records.empty() && records.back().step == *step ? records.back() : costs;
                (detail == 0 ? owner.waitNs : owner.pushNs) = value;
            }
            return true;
        });
    std::ranges::stable_sort(records, {}, &QueueRecord::timeNs);
    return read.and_then([&]() -> Result<> {
        if (records.empty())
            return failure(file, msg("It holds no queue record."));
        return {};
    });
}

Result<> readDeviceQueue(int power, const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    FlatVector<QueueRecord>& records = builder.resources().pipeline.deviceQueue;
    auto read = readPlainLines(file, builder.diagnostics(), job, "GetNext start end size", [&](std::string_view line) {
        const bool isGetNext = contains(takeWord(line), "GetNext");
        const auto startNs = takeQueueTime(line, power);
        const auto endNs = takeQueueTime(line, power);
        const auto size = parseInteger(takeWord(line));
        if (isGetNext && startNs && endNs && size)
            records.push_back({std::ssize(records) + 1, *size, {}, startNs, std::max<TimeNs>(*endNs - *startNs, 0)});
        return startNs && endNs && size;
    });
    std::ranges::stable_sort(records, {}, &QueueRecord::timeNs);
    return read;
}

} // namespace

void readMindData(const MindSporeFiles& files, FileSequence& sequence)
{
    using enum MindSporeFile;
    Resources& resources = sequence.builder().resources();
    sequence.read(files[CpuUtilization], readCpuUtilization);
    if (!sequence.read(files[PipelineJson], readPipelineJson))
        sequence.read(files[PipelineTable], readPipelineTable);
    std::ranges::stable_sort(resources.pipeline.operators, {}, &PipelineOperator::id);
    timeOperatorQueues(resources);
    if (!sequence.read(files[HostQueue], readHostQueue))
        sequence.read(files[IteratorQueue], readHostQueue);
    if (!sequence.read(files[AscendQueue], std::bind_front(readDeviceQueue, kFromUs)))
        sequence.read(files[GpuQueue], std::bind_front(readDeviceQueue, kFromNs));
}

} // namespace stepscope
