#include "core/profile/HostOnlyTraces.h"

#include "core/import/chrome/DeviceWorkScan.h"

namespace stepscope {
namespace {

using chrome::DeviceWork;

bool isLooseTrace(const Capture& capture)
{
    return capture.source.format == "kineto" || capture.source.format == "chrome";
}

bool isOfDeviceProfiler(const Capture& capture)
{
    return capture.family == "ascend" || capture.family == "msprof" || capture.source.format == "nsight";
}

struct GroupSurvey {
    const CaptureGroup* group = nullptr;
    bool isBelow = false;
    bool hasDeviceWork = false;
    std::vector<std::filesystem::path> hostOnly;
};

/// From the smallest trace up. Those that are larger than one with device work are taken to have some too.
void scanGroup(GroupSurvey& survey, const Job& job)
{
    survey.hasDeviceWork = isOfDeviceProfiler(survey.group->captures.front());
    std::multimap<std::int64_t, const Capture*> bySize;
    for (const Capture& capture : survey.group->captures) {
        if (isLooseTrace(capture))
            bySize.emplace(capture.source.inputBytes(), &capture);
    }
    for (const auto& [size, capture] : bySize) {
        const DeviceWork work = chrome::scanForDeviceWork(capture->path, job);
        survey.hasDeviceWork = work == DeviceWork::Present;
        if (survey.hasDeviceWork)
            return;
        if (work == DeviceWork::Absent)
            survey.hostOnly.push_back(capture->path);
    }
}

/// Empty where no trace could turn out to make a second run.
std::vector<GroupSurvey> groupsToScan(const std::vector<CaptureGroup>& here, const std::vector<CaptureGroup>& below,
                                      const std::filesystem::path& folder)
{
    std::vector<GroupSurvey> surveys;
    const auto add = [&](const CaptureGroup& group, bool isBelow) {
        if (isLooseTrace(group.captures.front()) || isOfDeviceProfiler(group.captures.front()))
            surveys.push_back({.group = &group, .isBelow = isBelow});
    };
    for (const CaptureGroup& group : here)
        add(group, false);
    if (surveys.empty())
        return {};
    for (const CaptureGroup& group : below) {
        if (group.captures.front().path.parent_path().parent_path() == folder)
            add(group, true);
    }
    return surveys.size() > 1 ? surveys : std::vector<GroupSurvey>();
}

std::set<std::filesystem::path> hostOnlyTraces(std::vector<GroupSurvey> surveys, Search& search)
{
    parallelFor(surveys.size(), [&](std::size_t index) { scanGroup(surveys[index], search.job()); });
    const bool hasWorkAnywhere = std::ranges::any_of(surveys, &GroupSurvey::hasDeviceWork);
    const bool hasWorkHere =
        std::ranges::any_of(surveys, [](const GroupSurvey& survey) { return survey.hasDeviceWork && !survey.isBelow; });
    std::set<std::filesystem::path> traces;
    for (const GroupSurvey& survey : surveys) {
        // Two subfolders are not beside each other in this sense: one may hold a run on the CPU.
        if (survey.isBelow ? !hasWorkHere : !hasWorkAnywhere)
            continue;
        for (const std::filesystem::path& trace : survey.hostOnly) {
            traces.insert(trace);
            search.diagnostics().info(
                "host-only-trace", trace,
                msg("It has no device work, unlike the traces beside it, so it is no rank. Open it itself to see it."));
        }
    }
    return traces;
}

} // namespace

std::vector<CaptureGroup> groupWithoutHostOnlyTraces(std::vector<Capture> captures, std::vector<CaptureGroup>& below,
                                                     const std::filesystem::path& folder, Search& search)
{
    std::vector<CaptureGroup> groups = groupCaptures(captures, folder);
    const std::set<std::filesystem::path> hostOnly = hostOnlyTraces(groupsToScan(groups, below, folder), search);
    if (hostOnly.empty())
        return groups;
    const auto isHostOnly = [&](const Capture& capture) { return hostOnly.contains(capture.path); };
    for (CaptureGroup& group : below)
        std::erase_if(group.captures, isHostOnly);
    std::erase_if(below, [](const CaptureGroup& group) { return group.captures.empty(); });
    std::erase_if(captures, isHostOnly);
    return groupCaptures(std::move(captures), folder);
}

} // namespace stepscope
