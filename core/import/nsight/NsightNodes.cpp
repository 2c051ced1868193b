#include "core/import/nsight/NsightNodes.h"

#include "core/base/Text.h"
#include "core/import/discovery/Grouping.h"
#include "core/import/nsight/NsightImporter.h"
#include "core/io/Database.h"

namespace stepscope {
namespace {

struct NodeReport {
    std::filesystem::path file;
    std::string host;
    std::optional<TimeNs> startNs;
};

std::optional<NodeReport> nodeReportOf(const std::filesystem::path& file)
{
    Diagnostics ignored; // The import reports them.
    const auto database = Database::open(file, ignored);
    if (!database || !database->has("StringIds"))
        return {};
    NodeReport report{file};
    database->forEachRow("TARGET_INFO_SYSTEM_ENV", {"name", "value"}, [&](const DatabaseRow& row) {
        if (lowered(row.text(0)) == "hostname")
            report.host = row.text(1);
        return true;
    });
    database->forEachRow("TARGET_INFO_SESSION_START_TIME", {"utcEpochNs"}, [&](const DatabaseRow& row) {
        report.startNs = row.integer(0);
        return true;
    });
    return report;
}

bool isOfSameJob(const NodeReport& report, const std::vector<NodeReport>& job)
{
    constexpr TimeNs kLatestStartNs = 120'000'000'000;
    const NodeReport& first = job.front();
    const bool hasTimes = report.startNs && first.startNs;
    if ((hasTimes && std::abs(*report.startNs - *first.startNs) > kLatestStartNs) ||
        (!report.host.empty() && std::ranges::count(job, report.host, &NodeReport::host) > 0))
        return false;
    if (hasTimes && !report.host.empty() && !first.host.empty())
        return true;
    // Without that, `report1` and `report2` are likelier two runs.
    const std::string name = withoutNumbers(report.file.filename().string());
    const bool namesNodes = contains(lowered(name), "node") || contains(lowered(name), "host");
    return name == withoutNumbers(first.file.filename().string()) && (namesNodes || !report.host.empty());
}

/// None where one of the reports cannot be read.
std::vector<Capture> ranksOfNodes(const std::vector<NodeReport>& job)
{
    std::vector<Capture> all;
    for (const NodeReport& report : job) {
        auto captures = findNsightDatabase(report.file);
        if (!captures)
            return {};
        for (Capture& capture : *captures) {
            capture.rank = static_cast<int>(all.size());
            capture.family = pathText(job.front().file);
            all.push_back(std::move(capture));
        }
    }
    return all;
}

} // namespace

std::vector<Capture> findNsightNodes(const Folder& folder, Search& search)
{
    // A report that is named after its rank needs no number from here.
    std::vector<std::string> names;
    std::ranges::copy_if(folder.files, std::back_inserter(names), [](const std::string& name) {
        return (name.ends_with(".sqlite") || name.ends_with(".sqlite3")) && !rankInName(name);
    });
    if (names.size() < 2)
        return {};
    std::vector<std::vector<NodeReport>> jobs;
    for (const std::string& name : names) {
        search.job().check();
        auto report = nodeReportOf(folder.path / name);
        if (!report)
            continue;
        const auto job = std::ranges::find_if(jobs, [&](const auto& known) { return isOfSameJob(*report, known); });
        (job == jobs.end() ? jobs.emplace_back() : *job).push_back(std::move(*report));
    }
    std::vector<Capture> captures;
    for (const std::vector<NodeReport>& job : jobs) {
        if (job.size() > 1)
            std::ranges::move(ranksOfNodes(job), std::back_inserter(captures));
    }
    return captures;
}

} // namespace stepscope
