#pragma once

#include "core/base/Time.h"

#include <string>

namespace stepscope {

/// Three significant digits, as people say it: `1.24 ms`.
[[nodiscard]] std::string formatDuration(TimeNs durationNs);
/// Every digit: `1,240,512 ns`.
[[nodiscard]] std::string formatExactDuration(TimeNs durationNs);
/// Powers of 1024: `1.16 GiB`.
[[nodiscard]] std::string formatBytes(std::int64_t bytes);
/// Powers of 1000 before a unit: `15.8 GB/s` for the unit `B/s`.
[[nodiscard]] std::string formatRate(double perSecond, std::string_view unit);
/// `12,345`.
[[nodiscard]] std::string formatCount(std::int64_t count);
/// `12.3%` for 12.3.
[[nodiscard]] std::string formatPercent(double percent);

} // namespace stepscope
