#pragma once

#include "core/base/Job.h"

#include <filesystem>

namespace stepscope::chrome {

enum class DeviceWork : std::uint8_t {
    Present,
    Absent,
    Unknown, ///< The trace is damaged or cut short, or its categories say nothing.
};

/// Searches a trace's text for the categories of device work, without parsing it, and stops at the first.
[[nodiscard]] DeviceWork scanForDeviceWork(const std::filesystem::path& path, const Job& job);

} // namespace stepscope::chrome
