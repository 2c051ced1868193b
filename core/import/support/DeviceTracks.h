#pragma once

#include "core/import/discovery/Run.h"

#include <set>

// Every figure belongs to one device, while some files hold several.
namespace stepscope {

/// No more devices of one file become ranks.
inline constexpr std::size_t kMostDevicesInFile = 1024;

/// A device that is a rank where its files are opened alone.
struct DeviceRank {
    int number = 0;
    std::string device;
};

/// Notes in a rank's facts that its files hold these ranks, so that the cache keeps the answer.
void noteDeviceRanks(std::span<const DeviceRank> ranks, RankBuilder& builder);
/// What noteDeviceRanks() noted. Empty where the files hold one rank.
[[nodiscard]] std::vector<DeviceRank> notedDeviceRanks(const Rank& rank);
/// The devices with their `named` numbers where each has its own, and otherwise numbered in order.
[[nodiscard]] std::vector<DeviceRank> numberedDevices(const std::vector<std::string>& devices,
                                                      const std::map<std::string, int>& named);

/// Among several processes, each is meant for its own devices, but may touch another while it starts.
[[nodiscard]] constexpr bool isStrayUse(std::int64_t taskCount, std::int64_t onBusiestDevice)
{
    return taskCount * 10 < onBusiestDevice;
}

/// Gathers which device each track is on while one rank is read, and then leaves that rank the work of only one.
class DeviceTracks {
public:
    DeviceTracks() = default;
    explicit DeviceTracks(DeviceChoice choice) : m_choice(std::move(choice)) {}

    [[nodiscard]] const DeviceChoice& choice() const { return m_choice; }
    /// For an importer that makes the choice itself.
    void choose(DeviceChoice choice) { m_choice = std::move(choice); }
    /// False for a device that is another rank, and is not to be read.
    [[nodiscard]] bool isWanted(std::string_view device) const;

    /// Tracks that are not added count as the rank's own.
    void add(const std::string& device, TrackId track) { m_tracks[device].insert(track); }
    /// The files name their one rank, so no other device can be one.
    void setIsOneRank() { m_isOneRank = true; }
    void setRankOf(const std::string& device, int number) { m_named[device] = number; }

    /// Work on other devices than the rank's own gets Role::Other, and a diagnostic for `file`. Where they could be
    /// ranks, that is noted. Call it once all slices have their roles. It costs nothing for one device.
    void settle(RankBuilder& builder, const std::filesystem::path& file) const;

private:
    DeviceChoice m_choice;
    bool m_isOneRank = false;
    std::map<std::string, std::set<TrackId>> m_tracks;
    std::map<std::string, int> m_named;
};

} // namespace stepscope
