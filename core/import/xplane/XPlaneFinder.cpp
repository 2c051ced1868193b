#include "core/base/Text.h"
#include "core/import/discovery/ConcurrentFiles.h"
#include "core/import/xplane/SpaceReader.h"
#include "core/import/xplane/XPlaneImporter.h"

namespace stepscope {
namespace {

using namespace xplane;

std::optional<TimeRange> recordingTime(const Plane& environment)
{
    const auto startNs = environment.stats().integer("profile_start_time");
    const auto stopNs = environment.stats().integer("profile_stop_time");
    return startNs && stopNs ? std::optional(TimeRange{*startNs, *stopNs}) : std::nullopt;
}

/// Reads only the start of each plane.
Result<RecordedFile> surveySpace(const std::filesystem::path& file)
{
    constexpr std::size_t kMostPlanes = 100'000;
    const auto source = ByteSource::open(file);
    if (!source)
        return failure(source.error());
    RecordedFile recorded;
    std::map<int, std::string> devicePlanes;
    bool hasHost = false;
    SpaceReader space(**source);
    for (std::size_t count = 0; space.nextPlane(); ++count) {
        const std::string& name = space.planeName();
        if (count == kMostPlanes)
            return failure(file, msg("It has more than %1 planes.", kMostPlanes));
        if (count == 0 && !name.starts_with('/') && name != kEnvironmentPlane)
            return failure(file, msg("It is no XPlane profile: it does not start with a plane."));
        if (const auto device = deviceOfPlane(name); device && space.planeHasLines())
            devicePlanes.emplace(*device, name);
        hasHost = hasHost || (name.starts_with("/host:") && space.planeHasLines());
        if (const auto plane = name == kEnvironmentPlane ? space.readPlane({}) : std::nullopt)
            recorded.time = recordingTime(*plane);
    }
    if (!space.fault().empty()) // A device whose plane is cut is no rank.
        std::erase_if(devicePlanes, [&](const auto& entry) { return entry.second == space.planeName(); });
    if (devicePlanes.empty() && !hasHost)
        return failure(file, space.fault().empty() ? msg("It has no events.") : space.fault());

    if (devicePlanes.empty())
        devicePlanes.emplace(0, "");
    for (const auto& [device, plane] : devicePlanes) {
        recorded.captures.push_back(
            {.source = {.format = "xplane", .files = {file}, .import = std::bind_front(importSpace, file, plane)},
             .path = file,
             .rank = device});
    }
    return recorded;
}

} // namespace

std::vector<Capture> findXPlanes(const Folder& folder, Search& search)
{
    std::vector<RecordedFile> files;
    for (const std::string& name : folder.files) {
        if (!matchName(name, "*.xplane.pb"))
            continue;
        // One that fails is tried again as a loose file, and reported there.
        Result<RecordedFile> recorded = surveySpace(folder.path / name);
        if (!recorded)
            continue;
        // These repeat it, cut at a million events.
        const std::string host = name.substr(0, lowered(name).rfind(".xplane.pb"));
        for (const std::string& other : folder.files) {
            const bool isOfHost = other.starts_with(host) && matchName(other.substr(host.size()), ".trace.json");
            if (isOfHost || matchName(other, "perfetto_trace.json")) {
                for (Capture& capture : recorded->captures)
                    capture.parts.push_back(folder.path / other);
            }
        }
        search.job().check();
        files.push_back(std::move(*recorded));
    }
    return joinConcurrentFiles(std::move(files));
}

Result<std::vector<Capture>> findXPlane(const std::filesystem::path& file)
{
    return surveySpace(file).map([](RecordedFile recorded) { return joinConcurrentFiles({std::move(recorded)}); });
}

} // namespace stepscope
