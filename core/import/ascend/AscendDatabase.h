#pragma once

#include "core/import/support/DeviceTracks.h"
#include "core/import/support/ImportSupport.h"

namespace stepscope {

/// Where a slice starts.
struct SliceAnchor {
    TrackId track{};
    TimeNs timeNs = 0;
};

/// Device work and its connection id.
struct DeviceConnection {
    std::int64_t id = 0;
    SliceAnchor task;
};
/// By id.
using DeviceConnections = FlatVector<DeviceConnection>;

/// A connection id as a Slice::link.
[[nodiscard]] std::uint32_t linkOfConnection(std::optional<std::int64_t> connection);

/// Kernels, copies, waits, collectives and their sub-tasks.
[[nodiscard]] DeviceConnections readAscendDeviceTables(const Database& database, StringTable& strings,
                                                       DeviceTracks& devices, RankBuilder& builder);
/// The framework's and the runtime's calls, with their stacks and flows.
void readAscendHostTables(const Database& database, StringTable& strings, const DeviceConnections& device,
                          RankBuilder& builder);

} // namespace stepscope
