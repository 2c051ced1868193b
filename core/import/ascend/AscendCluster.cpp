#include "core/import/ascend/AscendCluster.h"

#include "core/base/Text.h"
#include "core/import/ascend/AscendCommunication.h"
#include "core/import/discovery/Grouping.h"
#include "core/import/support/ImportSupport.h"
#include "core/io/Decimal.h"

namespace stepscope {
namespace {

/// Of `(0, 1, 2)`, in order. Empty for other text, such as `p2p`.
std::vector<int> ranksOfTuple(std::string_view text)
{
    if (!text.starts_with('(') || !text.ends_with(')'))
        return {};
    std::vector<int> ranks;
    for (const std::string_view entry : split(text.substr(1, text.size() - 2), ',')) {
        if (const auto rank = asRank(parseInteger(trimmed(entry))))
            ranks.push_back(*rank);
    }
    std::ranges::sort(ranks);
    return ranks;
}

struct ClusterRank {
    std::vector<StepTotal> steps;
    std::vector<CollectiveRecord> collectives;
    LinkTotals links;
    std::set<std::string> groups;
};

class ClusterTables {
public:
    Result<> readSteps(const std::filesystem::path& file, const Job& job)
    {
        auto table = TableReader::open(file, {"Step", "Type", "Index", "Computing"}, diagnostics, job);
        if (!table)
            return failure(table.error());
        const auto time = [&](std::string_view name) { return table->field(name, "us"); };
        const Field step = table->field("Step");
        const Field type = table->field("Type");
        const Field index = table->field("Index");
        const std::array parts{time("Computing"), time("Communication(Not Overlapped)"), time("Overlapped"),
                               time("Free"), time("Bubble")};
        return table->forEachRow([&] {
            if (table->text(type) == "stage") {
                if (std::vector<int> members = ranksOfTuple(table->text(index)); !members.empty())
                    m_stages.insert(std::move(members));
                return true;
            }
            const auto rank = asRank(table->integer(index));
            const StepTotal total{table->integer(step).value_or(0), table->duration(parts[0]),
                                  table->duration(parts[1]),        table->duration(parts[2]),
                                  table->duration(parts[3]),        table->duration(parts[4])};
            if (rank && total.computeNs)
                ranks[*rank].steps.push_back(total);
            return rank && total.computeNs;
        });
    }

    Result<> readCollectives(const std::filesystem::path& file, const Job& job)
    {
        return forEachOperator(file, job, [&](const std::vector<int>& members, auto step, JsonValue entry) {
            for (const JsonValue part : entry) {
                const auto rank = asRank(parseInteger(part.key()));
                if (auto record = rank ? ascendCollective(entry.key(), step, part) : std::nullopt) {
                    addGroup(*rank, record->group, members);
                    ranks[*rank].collectives.push_back(std::move(*record));
                }
            }
        });
    }

    Result<> readLinks(const std::filesystem::path& file, const Job& job)
    {
        return forEachOperator(file, job, [&](const std::vector<int>& members, auto step, JsonValue entry) {
            for (LinkRecord& link : ascendLinks(step, entry, file, diagnostics)) {
                link.isGlobal = true; // msprof-analyze has translated the numbers.
                addGroup(link.source, link.group, members);
                ranks[link.source].links.add(link);
            }
        });
    }

    void store(int number, RankBuilder& builder) const
    {
        const ClusterRank& rank = ranks.at(number);
        builder.setDevice("Ascend NPU");
        builder.stepTotals() = rank.steps;
        builder.collectiveRecords() = rank.collectives;
        rank.links.storeIn(builder);
        for (const std::string& id : rank.groups)
            builder.placement().addGroup({.id = id, .ranks = m_members.at(id)});
        int stage = 0;
        for (const std::vector<int>& members : m_stages) {
            if (m_stages.size() > 1 && std::ranges::binary_search(members, number))
                builder.placement().stage = stage;
            ++stage;
        }
        builder.diagnostics().add(diagnostics.all());
    }

    std::map<int, ClusterRank> ranks;
    Diagnostics diagnostics;

private:
    /// Walks a group's ranks or `p2p` > `stepN` > `name@group`.
    static Result<>
    forEachOperator(const std::filesystem::path& file, const Job& job,
                    const std::function<void(const std::vector<int>&, std::optional<std::int64_t>, JsonValue)>& use)
    {
        return JsonDocument::read(file, job).map([&](const JsonDocument& document) {
            for (const JsonValue group : document.root()) {
                const std::vector<int> members = ranksOfTuple(group.key());
                for (const JsonValue step : group) {
                    for (const JsonValue entry : step)
                        use(members, ascendStepOf(step.key()), entry);
                }
            }
        });
    }

    void addGroup(int rank, const std::string& id, const std::vector<int>& members)
    {
        if (!members.empty() && !id.empty()) {
            m_members.try_emplace(id, members);
            ranks[rank].groups.insert(id);
        }
    }

    std::map<std::string, std::vector<int>> m_members;
    std::set<std::vector<int>> m_stages; ///< By their lowest ranks.
};

} // namespace

std::vector<Capture> findAscendCluster(const Folder& folder, Search& search)
{
    using Reader = Result<> (ClusterTables::*)(const std::filesystem::path&, const Job&);
    constexpr std::pair<std::string_view, Reader> kReaders[] = {
        {"cluster_step_trace_time.csv", &ClusterTables::readSteps},
        {"cluster_communication.json", &ClusterTables::readCollectives},
        {"cluster_communication_matrix.json", &ClusterTables::readLinks}};
    const auto tables = std::make_shared<ClusterTables>();
    Capture blank{.source = {.format = std::string(kClusterTablesFormat)},
                  .path = folder.path,
                  .family = std::string(kClusterTablesFormat),
                  .parts = {folder.path / "communication_group.json"}};
    std::optional<Error> firstFailure;
    for (const std::string& name : folder.files) {
        for (const auto& [pattern, reader] : kReaders) {
            if (!matchName(name, pattern))
                continue;
            blank.source.files.push_back(folder.path / name);
            if (const auto read = ((*tables).*reader)(folder.path / name, search.job()); !read) {
                tables->diagnostics.skipped(read.error());
                firstFailure = firstFailure.value_or(read.error());
            }
        }
    }
    if (tables->ranks.empty() && firstFailure)
        search.explain(firstFailure->file, firstFailure->cause);
    std::vector<Capture> captures(tables->ranks.size(), blank);
    auto capture = captures.begin();
    for (const auto& [number, rank] : tables->ranks) {
        capture->rank = number;
        capture->source.import = [tables, own = number](RankBuilder& builder, const Job& /*job*/) -> Result<> {
            tables->store(own, builder);
            return {};
        };
        ++capture;
    }
    return captures;
}

} // namespace stepscope
