#include "core/import/mindspore/MindSporeReaders.h"

#include "core/base/Text.h"
#include "core/import/mindspore/MindSporeStages.h"
#include "core/import/vocabulary/CollectiveTerms.h"
#include "core/io/Decimal.h"
#include "core/io/Json.h"

#include <array>
#include <charconv>

namespace stepscope {
namespace {

constexpr int kFromKilobytes = 3;

/// Walks `source-target` > transport > [ms, KB, KB/s].
void forEachLink(JsonValue links, std::optional<std::int64_t> step, const std::function<void(const LinkRecord&)>& use)
{
    for (const JsonValue link : links) {
        const auto ends = linkEnds(link.key());
        if (!ends)
            continue;
        for (const JsonValue transport : link) {
            use({step, ends->first, ends->second, std::string(transport.key()),
                 transport.at(1).integer(kFromKilobytes).value_or(0), transport.at(0).integer(kFromMs).value_or(0)});
        }
    }
}

Result<> readHcclTable(const CollectiveNamer& identify, const std::filesystem::path& file, RankBuilder& builder,
                       const Job& job)
{
    auto table = TableReader::open(file, {"step_num", "link_info"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field number = table->field("step_num");
    const Field linkInfo = table->field("link_info");
    const Field costs = table->field("communication_operator_cost");
    return table->forEachRow([&] {
        if (table->text(number) == "-") // The average.
            return true;
        const auto step = table->integer(number);
        const auto links = JsonDocument::parse(std::string(table->text(linkInfo)), job);
        const auto operators = JsonDocument::parse(std::string(costs ? table->text(costs) : "{}"), job);
        if (!step || !links || !operators)
            return false;
        forEachLink(links->root(), step, [&](const LinkRecord& link) { builder.linkRecords().push_back(link); });
        for (const JsonValue cost : operators->root()) {
            CollectiveRecord record{.name = std::string(cost.key()),
                                    .step = step,
                                    .waitNs = cost.at(2).integer(kFromMs),
                                    .transitNs = cost.at(1).integer(kFromMs)};
            forEachLink(cost.at(3), step, [&](const LinkRecord& link) {
                record.bytes = saturatingAdd(record.bytes.value_or(0), link.bytes);
            });
            identify(record);
            builder.collectiveRecords().push_back(std::move(record));
        }
        return true;
    });
}

/// Old versions write sizes and ranks in hexadecimal.
std::optional<std::int64_t> hcclNumber(JsonValue value)
{
    const std::string_view text = value.text();
    std::int64_t number = 0;
    if (text.starts_with("0x") &&
        std::from_chars(text.data() + 2, text.data() + text.size(), number, 16).ec == std::errc())
        return number;
    return value.integer();
}

/// Sums the sub-tasks of one collective in one step.
class HcclTrace {
public:
    HcclTrace(std::int64_t step, LinkTotals& links, RankBuilder& builder)
        : m_step(step), m_links(links), m_builder(builder)
    {
    }

    void add(JsonValue event)
    {
        const JsonValue args = event["args"];
        const auto startNs = event["ts"].integer(kFromUs);
        const auto durationNs = event["dur"].integer(kFromUs);
        if (!durationNs)
            return;
        const std::string_view name =
            args["task type"].text().empty() ? event["name"].text() : args["task type"].text();
        const std::string type = parseHeading(name).key;
        const std::int64_t thread = event["tid"].integer().value_or(0);
        // A copy within the device names only one end, by its number in the group.
        const auto source = asRank(hcclNumber(args["src rank"]));
        const auto target = asRank(hcclNumber(args["dst rank"]));
        const int rank = m_builder.rank().number;
        const int own = type == "rdmasend" ? rank : source.value_or(target.value_or(rank));
        LinkRecord link{m_step,
                        source.value_or(own),
                        target.value_or(own),
                        type == "rdmasend" ? "RDMA" : "SDMA",
                        hcclNumber(args["size"]).value_or(0),
                        *durationNs};

        Plane& plane = m_planes[thread];
        if (type == "notifywait" && plane.send) {
            link = {m_step, plane.send->source, plane.send->target, "RDMA", 0, *durationNs};
            addTransit(plane, link);
        } else if (type == "notifywait") {
            plane.waitNs = saturatingAdd(plane.waitNs, *durationNs);
        } else if (type == "rdmasend" || type == "memcpy" || type == "reduceinline") {
            addTransit(plane, link);
        }
        plane.endsSend = plane.send.has_value();
        plane.send = type == "rdmasend" ? std::optional(link) : std::nullopt;
        if (startNs) {
            m_firstNs = std::min(m_firstNs.value_or(*startNs), *startNs);
            addSubTask(name, thread, {*startNs, *durationNs}, args);
        }
    }

    /// Planes run side by side, so the collective's times are those of the one that took longest.
    void fill(CollectiveRecord& record) const
    {
        record.bytes = m_bytes;
        record.startNs = m_firstNs;
        for (const auto& [thread, plane] : m_planes) {
            record.waitNs = std::max(record.waitNs.value_or(0), plane.waitNs);
            record.transitNs = std::max(record.transitNs.value_or(0), plane.transitNs);
        }
    }

private:
    struct Plane {
        TimeNs waitNs = 0;
        TimeNs transitNs = 0;
        std::optional<LinkRecord> send; ///< The task before, if it was an RDMA send.
        bool endsSend = false;          ///< The last task followed such a send, so its wait is the transfer.
    };

    void addTransit(Plane& plane, const LinkRecord& link)
    {
        plane.transitNs = saturatingAdd(plane.transitNs, link.transitNs);
        m_bytes = saturatingAdd(m_bytes, link.bytes);
        m_links.add(link);
    }

    void addSubTask(std::string_view name, std::int64_t thread, Slice slice, JsonValue args)
    {
        ArgsStore& store = m_builder.args();
        slice.label = m_builder.label(
            {.name = m_builder.intern(name), .core = m_builder.intern(cores::kHccl), .role = Role::SubTask});
        if (vocabulary::waitsForPeer(name) && !m_planes[thread].endsSend) {
            const auto numberOf = [&](std::string_view key) {
                const int number = asRank(hcclNumber(args[key])).value_or(-1);
                return number <= kMostRanksInJob ? number : -1;
            };
            slice.detail =
                m_builder.detail({.collective = {.peer = numberOf("dst rank"), .ownNumber = numberOf("src rank")}});
        }
        slice.args = store.addCells(store.addKeys({"transport type", "src rank", "dst rank", "size"}),
                                    std::array{args["transport type"].text(), args["src rank"].text(),
                                               args["dst rank"].text(), args["size"].text()});
        m_builder.addSlice(m_builder.track({.process = "HCCL",
                                            .name = "Plane " + std::to_string(thread),
                                            .side = Side::Device,
                                            .collapsed = true,
                                            .processOrder = 1}),
                           slice);
    }

    std::int64_t m_step;
    LinkTotals& m_links;
    RankBuilder& m_builder;
    std::map<std::int64_t, Plane> m_planes;
    std::int64_t m_bytes = 0;
    std::optional<TimeNs> m_firstNs;
};

} // namespace

void placeByClusterTable(const std::filesystem::path& file, RankBuilder& builder)
{
    const std::string name = file.filename().string();
    const std::vector<std::string_view> parts = split(name, '_');
    constexpr std::size_t kNumbers = 3;
    if (parts.size() <= kNumbers)
        return;
    builder.placement().worldSize = asRank(parseInteger(parts[parts.size() - 2]));
    builder.placement().divideIntoStages(builder.rank().number, parseInteger(parts[parts.size() - 3]).value_or(0));
}

void readMindSporeHccl(const MindSporeFiles& files, const CollectiveNamer& identify, FileSequence& sequence)
{
    sequence.read(files[MindSporeFile::HcclTable], std::bind_front(readHcclTable, std::cref(identify)));

    LinkTotals links;
    sequence.read(files[MindSporeFile::HcclTraces],
                  [&](const std::filesystem::path& file, RankBuilder& builder, const Job& job) -> Result<> {
                      const auto document = JsonDocument::read(file, job);
                      if (!document)
                          return failure(document.error());
                      const JsonValue events =
                          document->root().isArray() ? document->root() : document->root()["traceEvents"];
                      if (!events.isArray())
                          return failure(file, msg("It lacks the key “%1”.", "traceEvents"));
                      CollectiveRecord record{.name = validUtf8(file.parent_path().filename().string()),
                                              .step = matchName(file.filename().string(), "iter#.trace")};
                      HcclTrace trace(record.step.value_or(0), links, builder);
                      for (const JsonValue event : events)
                          trace.add(event);
                      trace.fill(record);
                      identify(record);
                      builder.collectiveRecords().push_back(std::move(record));
                      return {};
                  });
    links.storeIn(sequence.builder());
}

} // namespace stepscope
