#include "core/import/xplane/XPlaneImporter.h"

#include "core/import/support/DeviceTracks.h"
#include "core/import/xplane/SpaceReader.h"
#include "core/import/xplane/XPlaneSlices.h"
#include "core/io/TextReader.h"

namespace stepscope::xplane {
namespace {

/// `GPU 0` for `/device:GPU:0`, and `CPU` for `/host:CPU`.
std::string shownPlaneName(std::string_view plane)
{
    std::string name(plane.substr(plane.find(':') + 1));
    std::ranges::replace(name, ':', ' ');
    return name;
}

/// TensorFlow gives times since the epoch, and XLA counts from the start of the profile.
void setOrigin(std::optional<TimeNs> startNs, RankBuilder& builder)
{
    for (const Track& track : builder.rank().tracks) {
        if (startNs && !track.slices.empty()) {
            if (track.slices.front().startNs < *startNs / 2)
                builder.setBaseTime(startNs);
            return;
        }
    }
}

} // namespace

std::optional<int> deviceOfPlane(std::string_view name)
{
    const std::optional<int> gpu = matchName(name, "/device:GPU:#");
    const std::optional<int> number = gpu ? gpu : matchName(name, "/device:TPU:#");
    return number && std::cmp_less(*number, kMostDevicesInFile) ? number : std::nullopt;
}

Result<> importSpace(const std::filesystem::path& file, const std::string& devicePlane, RankBuilder& builder,
                     const Job& job)
{
    builder.setCurrentFile(file);
    const auto source = ByteSource::open(file);
    if (!source)
        return failure(source.error());
    SpaceReader space(**source);
    SliceWriter writer(builder, job);
    std::vector<Step> deviceSteps;
    std::optional<TimeNs> startNs;
    for (std::int64_t reportedBytes = 0; space.nextPlane();) {
        const std::string& name = space.planeName();
        const bool isHost = name.starts_with("/host:") && name != "/host:metadata" && space.planeHasLines();
        const bool isOwn = !name.empty() && name == devicePlane;
        if (isOwn || isHost || name == kEnvironmentPlane) {
            const std::optional<Plane> plane = space.readPlane(job);
            if (plane && isOwn)
                deviceSteps = readDevicePlane(*plane, shownPlaneName(name), writer);
            else if (plane && isHost)
                readHostPlane(*plane, shownPlaneName(name), deviceOfPlane(devicePlane), writer);
            else if (plane)
                startNs = plane->stats().integer("profile_start_time");
        } else if (space.planeHasLines() && !deviceOfPlane(name) && name != "/host:metadata") {
            builder.diagnostics().info("not-read", file, msg("The plane %1 is not read.", excerpt(name)));
        }
        job.advance((*source)->fileOffset() - reportedBytes);
        reportedBytes = (*source)->fileOffset();
    }
    if (std::ranges::all_of(builder.rank().tracks, [](const Track& track) { return track.slices.empty(); }))
        return failure(file, space.fault().empty() ? msg("It has no events.") : space.fault());
    if (!space.fault().empty())
        builder.diagnostics().warn("cut-short", file, msg("%1 Only the planes before it are read.", space.fault()));
    for (const std::string& complaint : space.complaints())
        builder.diagnostics().warn("profiler-warning", file, msg("The profiler reported: %1", complaint));

    if (builder.rank().steps.empty())
        std::ranges::for_each(deviceSteps, [&](const Step& step) { builder.addStep(step); });
    setOrigin(startNs, builder);
    builder.addFact(msg("Device in the file"), shownPlaneName(devicePlane));
    return {};
}

} // namespace stepscope::xplane
