#include "core/import/ascend/AscendCommunication.h"

#include "core/base/Text.h"
#include "core/import/ascend/AscendGroups.h"
#include "core/import/ascend/AscendReaders.h"
#include "core/import/discovery/Search.h"
#include "core/io/Decimal.h"
#include "core/io/Json.h"

namespace stepscope {
namespace {

constexpr int kFromMegabytes = 6;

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
class Transports {
public:
    void set(std::string_view transport, std::optional<std::int64_t> bytes, std::optional<TimeNs> timeNs)
    {
        m_bytes[std::string(transport)] = bytes.value_or(0);
        m_longestNs = std::max(m_longestNs, timeNs.value_or(0));
    }

    void describe(CollectiveRecord& record) const
    {
        std::int64_t remote = 0;
        std::int64_t local = 0;
        std::int64_t sdma = 0; // It repeats HCCS, PCIE and SIO.
        for (const auto& [transport, bytes] : m_bytes) {
            std::int64_t& sum = transport == "RDMA" ? remote : transport == "SDMA" ? sdma : local;
            sum = saturatingAdd(sum, bytes);
        }
        if (!m_bytes.empty())
            record.bytes = saturatingAdd(remote, std::max(local, sdma));
        // The profiler leaves the transit time of many collectives at 0.
        if (record.transitNs == 0)
            record.transitNs = std::min(m_longestNs, record.durationNs.value_or(m_longestNs));
    }

private:
    std::map<std::string, std::int64_t> m_bytes;
    TimeNs m_longestNs = 0;
};

/// Of `name@group`.
std::string groupOfKey(std::string_view key)
{
    const std::size_t at = key.find('@');
    return at == std::string_view::npos ? std::string() : ascendGroupId(key.substr(at + 1));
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
                use(ascendStepOf(step.key()), entry);
        }
    }
    return {};
}

void readCollectiveTables(const Database& database, RankBuilder& builder)
{
    using Key = std::tuple<std::string, std::string, std::string>;
    const auto keyOf = [](const DatabaseRow& row) { return Key(row.text(0), row.text(1), row.text(2)); };
    std::map<Key, Transports> sizes; // A transport has a row for each packet size, and each has the total.
    database.forEachRow("CommAnalyzerBandwidth",
                        {"hccl_op_name", "group_name", "step?", "transport_type", "transit_size", "transit_time?"},
                        [&](const DatabaseRow& row) {
                            sizes[keyOf(row)].set(row.text(3), row.integer(4, kFromMegabytes), row.integer(5, kFromMs));
                            return true;
                        });
    database.forEachRow(
        "CommAnalyzerTime",
        {"hccl_op_name", "group_name", "step?", "start_timestamp", "elapse_time", "wait_time", "transit_time"},
        [&](const DatabaseRow& row) {
            if (!isSumOfOthers(row.text(0))) {
                builder.collectiveRecords().push_back({validUtf8(row.text(0)), ascendGroupId(row.text(1)),
                                                       ascendStepOf(row.text(2)), row.integer(3, kFromUs),
                                                       row.integer(4, kFromMs), row.integer(5, kFromMs),
                                                       row.integer(6, kFromMs)});
                sizes[keyOf(row)].describe(builder.collectiveRecords().back());
            }
            return true;
        });
}

void readLinkTable(const Database& database, RankBuilder& builder)
{
    LinkTotals links;
    database.forEachRow("CommAnalyzerMatrix",
                        {"hccl_op_name", "step?", "src_rank", "dst_rank", "transport_type", "transit_size",
                         "transit_time", "group_name?"},
                        [&](const DatabaseRow& row) {
                            const auto source = asRank(row.integer(2));
                            const auto target = asRank(row.integer(3));
                            if (source && target && linkAddsUp(row.text(0))) {
                                links.add({ascendStepOf(row.text(1)), *source, *target, validUtf8(row.text(4)),
                                           row.integer(5, kFromMegabytes).value_or(0),
                                           row.integer(6, kFromMs).value_or(0), ascendGroupId(row.text(7))});
                            }
                            return source && target;
                        });
    links.storeIn(builder);
}

} // namespace

std::optional<std::int64_t> ascendStepOf(std::string_view key)
{
    return parseInteger(key.starts_with("step") ? key.substr(4) : key);
}

std::optional<CollectiveRecord> ascendCollective(std::string_view key, std::optional<std::int64_t> step,
                                                 JsonValue entry)
{
    if (isSumOfOthers(key))
        return {};
    const JsonValue times = entry["Communication Time Info"];
    CollectiveRecord record{std::string(key.substr(0, key.find('@'))),
                            groupOfKey(key),
                            step,
                            times["Start Timestamp(us)"].integer(kFromUs),
                            times["Elapse Time(ms)"].integer(kFromMs),
                            times["Wait Time(ms)"].integer(kFromMs),
                            times["Transit Time(ms)"].integer(kFromMs)};
    Transports transports;
    for (const JsonValue transport : entry["Communication Bandwidth Info"])
        transports.set(transport.key(), transport["Transit Size(MB)"].integer(kFromMegabytes),
                       transport["Transit Time(ms)"].integer(kFromMs));
    transports.describe(record);
    return record;
}

std::vector<LinkRecord> ascendLinks(std::optional<std::int64_t> step, JsonValue entry,
                                    const std::filesystem::path& file, Diagnostics& diagnostics)
{
    constexpr std::string_view kSize = "Transit Size(MB)";
    constexpr std::string_view kTime = "Transit Time(ms)";
    std::vector<LinkRecord> links;
    if (!linkAddsUp(entry.key()))
        return links;
    for (const JsonValue link : entry) {
        const auto ends = linkEnds(link.key());
        if (!ends)
            continue;
        const auto bytes = link[kSize].integer(kFromMegabytes);
        const auto timeNs = link[kTime].integer(kFromMs);
        if (bytes && timeNs) {
            links.push_back({step, ends->first, ends->second, std::string(link["Transport Type"].text()), *bytes,
                             *timeNs, groupOfKey(entry.key())});
        } else {
            diagnostics.warn(
                "bad-record", file,
                msg("The link %1 has no number for “%2”, and is left out.", link.key(), bytes ? kTime : kSize));
        }
    }
    return links;
}

Result<> readAscendCollectives(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    return forEachOperator(file, job, [&](std::optional<std::int64_t> step, JsonValue entry) {
        if (auto record = ascendCollective(entry.key(), step, entry))
            builder.collectiveRecords().push_back(std::move(*record));
    });
}

Result<> readAscendLinks(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    LinkTotals links;
    auto read = forEachOperator(file, job, [&](std::optional<std::int64_t> step, JsonValue entry) {
        for (const LinkRecord& link : ascendLinks(step, entry, file, builder.diagnostics()))
            links.add(link);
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
    database->forEachRow("StepTraceTime",
                         {"step", "computing", "communication_not_overlapped?", "overlapped?", "free?", "bubble?"},
                         [&](const DatabaseRow& row) {
                             builder.stepTotals().push_back({row.integer(0).value_or(0), row.integer(1, kFromUs),
                                                             row.integer(2, kFromUs), row.integer(3, kFromUs),
                                                             row.integer(4, kFromUs), row.integer(5, kFromUs)});
                             return true;
                         });
    return {};
}

} // namespace stepscope
