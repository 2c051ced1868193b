#include "core/import/ascend/AscendReaders.h"

#include "core/base/Text.h"
#include "core/import/discovery/Search.h"
#include "core/io/Decimal.h"
#include "core/io/Json.h"

namespace stepscope {
namespace {

constexpr int kFromMegabytes = 6;

std::optional<std::int64_t> stepOfKey(std::string_view key)
{
    return parseInteger(key.starts_with("step") ? key.substr(4) : key);
}

bool isSumOfOthers(std::string_view name)
{
    return name.starts_with("Total Op Info");
}

/// Of `allreduce-top1`, `-middle`, `-bottom1` and `-total`, only the last is no sample.
bool linkAddsUp(std::string_view name)
{
    return !isSumOfOthers(name) && !contains(name, "-top") && !contains(name, "-middle") && !contains(name, "-bottom");
}

/// What one collective moved over each transport.
using BytesByTransport = std::map<std::string, std::int64_t>;

std::optional<std::int64_t> bytesMoved(const BytesByTransport& transports)
{
    std::int64_t remote = 0;
    std::int64_t local = 0;
    std::int64_t sdma = 0; // It repeats HCCS, PCIE and SIO.
    for (const auto& [transport, bytes] : transports) {
        std::int64_t& sum = transport == "RDMA" ? remote : transport == "SDMA" ? sdma : local;
        sum = saturatingAdd(sum, bytes);
    }
    return transports.empty() ? std::nullopt : std::optional(saturatingAdd(remote, std::max(local, sdma)));
}

/// Walks `stepN` > `collective` or `p2p` > `name@group`.
Result<> forEachOperator(const std::filesystem::path& file, const Job& job,
                         const std::function<void(std::optional<std::int64_t>, JsonValue)>& use)
{
    const auto document = JsonDocument::read(file, job);
    if (!document)
        return failure(document.error());
    const auto isStep = [](JsonValue step) { return step["collective"].isObject() || step["p2p"].isObject(); };
    if (!document->root().isObject() || (document->root().at(0).isObject() && !isStep(document->root().at(0))))
        return failure(file, msg("It lacks the key “%1”.", "collective"));
    for (const JsonValue step : document->root()) {
        for (const JsonValue kind : {step["collective"], step["p2p"]}) {
            for (const JsonValue entry : kind)
                use(stepOfKey(step.key()), entry);
        }
    }
    return {};
}

void readCollectiveTables(const Database& database, RankBuilder& builder)
{
    using Key = std::tuple<std::string, std::string, std::string>;
    const auto keyOf = [](const DatabaseRow& row) { return Key(row.text(0), row.text(1), row.text(2)); };
    std::map<Key, BytesByTransport> sizes; // A transport has a row for each packet size, and each has the total.
    database.forEachRow("CommAnalyzerBandwidth",
                        {"hccl_op_name", "group_name", "step", "transport_type", "transit_size"},
                        [&](const DatabaseRow& row) {
                            sizes[keyOf(row)][std::string(row.text(3))] = row.integer(4, kFromMegabytes).value_or(0);
                            return true;
                        });
    database.forEachRow(
        "CommAnalyzerTime",
        {"hccl_op_name", "group_name", "step", "start_timestamp", "elapse_time", "wait_time", "transit_time"},
        [&](const DatabaseRow& row) {
            if (!isSumOfOthers(row.text(0))) {
                builder.collectiveRecords().push_back({validUtf8(row.text(0)), validUtf8(row.text(1)),
                                                       stepOfKey(row.text(2)), row.integer(3, kFromUs),
                                                       row.integer(4, kFromMs), row.integer(5, kFromMs),
                                                       row.integer(6, kFromMs), bytesMoved(sizes[keyOf(row)])});
            }
            return true;
        });
}

void readLinkTable(const Database& database, RankBuilder& builder)
{
    LinkTotals links;
    database.forEachRow(
        "CommAnalyzerMatrix",
        {"hccl_op_name", "step", "src_rank", "dst_rank", "transport_type", "transit_size", "transit_time"},
        [&](const DatabaseRow& row) {
            const auto source = asRank(row.integer(2));
            const auto target = asRank(row.integer(3));
            if (source && target && linkAddsUp(row.text(0))) {
                links.add({stepOfKey(row.text(1)), *source, *target, validUtf8(row.text(4)),
                           row.integer(5, kFromMegabytes).value_or(0), row.integer(6, kFromMs).value_or(0)});
            }
            return source && target;
        });
    links.storeIn(builder);
}

} // namespace

Result<> readAscendCollectives(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    return forEachOperator(file, job, [&](std::optional<std::int64_t> step, JsonValue entry) {
        std::string_view group = entry.key();
        const std::string_view name = takeUntil(group, '@');
        const JsonValue times = entry["Communication Time Info"];
        if (isSumOfOthers(name))
            return;
        BytesByTransport sizes;
        for (const JsonValue transport : entry["Communication Bandwidth Info"])
            sizes[std::string(transport.key())] = transport["Transit Size(MB)"].integer(kFromMegabytes).value_or(0);
        builder.collectiveRecords().push_back(
            {std::string(name), std::string(group), step, times["Start Timestamp(us)"].integer(kFromUs),
             times["Elapse Time(ms)"].integer(kFromMs), times["Wait Time(ms)"].integer(kFromMs),
             times["Transit Time(ms)"].integer(kFromMs), bytesMoved(sizes)});
    });
}

Result<> readAscendLinks(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    LinkTotals links;
    auto read = forEachOperator(file, job, [&](std::optional<std::int64_t> step, JsonValue entry) {
        if (!linkAddsUp(entry.key()))
            return;
        for (const JsonValue link : entry) {
            if (const auto ends = linkEnds(link.key())) {
                links.add({step, ends->first, ends->second, std::string(link["Transport Type"].text()),
                           link["Transit Size(MB)"].integer(kFromMegabytes).value_or(0),
                           link["Transit Time(ms)"].integer(kFromMs).value_or(0)});
            }
        }
    });
    links.storeIn(builder);
    return read;
}

Result<> readAscendAnalysis(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    const auto database = Database::open(file, builder.diagnostics(), job);
    if (!database)
        return failure(database.error());
    readCollectiveTables(*database, builder);
    readLinkTable(*database, builder);
    if (!builder.stepTotals().empty())
        return {};
    database->forEachRow(
        "StepTraceTime", {"step", "computing", "communication_not_overlapped?", "overlapped?", "free?"},
        [&](const DatabaseRow& row) {
            builder.stepTotals().push_back({row.integer(0).value_or(0), row.integer(1, kFromUs),
                                            row.integer(2, kFromUs), row.integer(3, kFromUs), row.integer(4, kFromUs)});
            return true;
        });
    return {};
}

} // namespace stepscope
