#include "core/import/support/DeviceTracks.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/TextReader.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

Message deviceRankTitle(int number)
{
    return msg("Rank %1, when opened alone", number);
}

struct DeviceLoad {
    std::string device;
    bool runsKernels = false; ///< Or collectives, rather than copies alone.
    TimeNs busyNs = 0;
    std::int64_t taskCount = 0;
};

DeviceLoad loadOf(const std::string& device, const std::set<TrackId>& tracks, const Rank& rank)
{
    DeviceLoad load{.device = device};
    for (const TrackId track : tracks) {
        for (const Slice& slice : rank.track(track).slices) {
            const Role role = rank.role(slice);
            if (!isDeviceWork(role))
                continue;
            load.runsKernels = load.runsKernels || role != Role::Copy;
            load.busyNs = saturatingAdd(load.busyNs, slice.durationNs);
            ++load.taskCount;
        }
    }
    return load;
}

void leaveOutOfFigures(std::span<Slice> slices, RankBuilder& builder)
{
    for (Slice& slice : slices) {
        Label label = builder.rank().label(slice);
        if (isDeviceWork(label.role) || label.role == Role::SubTask || label.role == Role::Wait) {
            label.role = Role::Other;
            slice.label = builder.label(label);
        }
    }
}

} // namespace

void noteDeviceRanks(std::span<const DeviceRank> ranks, RankBuilder& builder)
{
    if (ranks.size() < 2 || ranks.size() > kMostDevicesInFile)
        return;
    for (const DeviceRank& rank : ranks)
        builder.addFact(deviceRankTitle(rank.number), rank.device);
}

std::vector<DeviceRank> notedDeviceRanks(const Rank& rank)
{
    std::vector<DeviceRank> ranks;
    for (const Fact& fact : rank.facts) {
        if (fact.name.pattern == deviceRankTitle(0).pattern)
            ranks.push_back({static_cast<int>(parseInteger(fact.name.values.at(0)).value_or(0)), fact.value});
    }
    return ranks;
}

std::vector<DeviceRank> numberedDevices(const std::vector<std::string>& devices,
                                        const std::map<std::string, int>& named)
{
    std::set<int> numbers;
    for (const std::string& device : devices) {
        if (named.contains(device))
            numbers.insert(named.at(device));
    }
    const bool areAllNamed = numbers.size() == devices.size();
    std::vector<DeviceRank> ranks;
    ranks.reserve(devices.size());
    for (const std::string& device : devices)
        ranks.push_back({areAllNamed ? named.at(device) : static_cast<int>(ranks.size()), device});
    std::ranges::sort(ranks, {}, &DeviceRank::number);
    return ranks;
}

bool DeviceTracks::isWanted(std::string_view device) const
{
    return std::ranges::find(m_choice.others, device) == m_choice.others.end();
}

void DeviceTracks::settle(RankBuilder& builder, const std::filesystem::path& file) const
{
    if (!m_choice.others.empty())
        builder.addFact(msg("Device in the file"), m_choice.own);
    if (m_tracks.size() < 2)
        return;
    std::vector<DeviceLoad> loads;
    loads.reserve(m_tracks.size());
    for (const auto& [device, tracks] : m_tracks)
        loads.push_back(loadOf(device, tracks, builder.rank()));
    std::ranges::stable_sort(loads, naturalLess, &DeviceLoad::device);

    std::string own = m_choice.own;
    if (own.empty()) {
        const auto weight = [](const DeviceLoad& load) { return std::pair(load.runsKernels, load.busyNs); };
        own = std::ranges::max_element(loads, {}, weight)->device;
    }
    std::vector<std::string> withKernels;
    std::vector<std::string> strays;
    std::int64_t strayCount = 0;
    for (const DeviceLoad& load : loads) {
        if (load.runsKernels)
            withKernels.push_back(load.device);
        if (load.device == own)
            continue;
        for (const TrackId track : m_tracks.at(load.device))
            leaveOutOfFigures(builder.slicesOf(track), builder);
        if (load.taskCount > 0)
            strays.push_back(load.device);
        strayCount += load.taskCount;
    }
    if (m_choice.own.empty() && !m_isOneRank)
        noteDeviceRanks(numberedDevices(withKernels, m_named), builder);
    if (strayCount > 0) {
        builder.diagnostics().warn(
            "stray-device", file,
            msg("The rank's device is %1. Work on %2 is shown on the timeline, and left out of every figure.", own,
                excerpt(fmt::format("{}", fmt::join(strays, ", ")))),
            strayCount);
    }
}

} // namespace stepscope
