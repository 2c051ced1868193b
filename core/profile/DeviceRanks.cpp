#include "core/profile/DeviceRanks.h"

#include "core/import/support/DeviceTracks.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

RankSource sourceOfDevice(const RankSource& whole, const DeviceRank& own, std::span<const DeviceRank> all)
{
    DeviceChoice choice{.own = own.device};
    for (const DeviceRank& other : all) {
        if (other.number != own.number)
            choice.others.push_back(other.device);
    }
    return {.number = own.number,
            .format = whole.format,
            .files = whole.files,
            .import = std::bind_front(whole.importDevice, std::move(choice)),
            .device = own.device};
}

} // namespace

bool mayHoldSeveralDevices(const Run& run)
{
    return run.ranks.size() == 1 && run.ranks.front().importDevice != nullptr;
}

std::shared_ptr<Profile> openProfile(Run run, const ProfileOptions& options, const Job& job)
{
    std::shared_ptr<Profile> profile = Profile::open(run, options);
    if (!mayHoldSeveralDevices(run))
        return profile;
    const RankSource whole = run.ranks.front();
    const Result<RankPtr> loaded = profile->load(whole.number, job);
    const std::vector<DeviceRank> devices = loaded ? notedDeviceRanks(**loaded) : std::vector<DeviceRank>();
    if (devices.empty())
        return profile;

    run.ranks.clear();
    std::vector<std::string> pairs;
    for (const DeviceRank& device : devices) {
        run.ranks.push_back(sourceOfDevice(whole, device, devices));
        pairs.push_back(fmt::format("{} = {}", device.number, device.device));
    }
    run.diagnostics.push_back({.severity = Severity::Info,
                               .code = "several-devices",
                               .file = run.shownName(pathText(whole.files.front())),
                               .message = msg("It holds several devices, and each is a rank: %1.",
                                              fmt::format("{}", fmt::join(pairs, ", ")))});
    return Profile::open(std::move(run), options);
}

} // namespace stepscope
