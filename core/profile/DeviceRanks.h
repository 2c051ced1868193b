#pragma once

#include "core/profile/Profile.h"

namespace stepscope {

/// Whether only the content of a run's files tells how many ranks it has: it is one capture, of a format that can
/// hold several devices.
[[nodiscard]] bool mayHoldSeveralDevices(const Run& run);

/// Opens a run with a rank for each of its devices. Where mayHoldSeveralDevices(), it loads the rank to find out, so
/// call it on a worker. With one device that rank stays loaded, and nothing is read twice. Throws Cancelled.
[[nodiscard]] std::shared_ptr<Profile> openProfile(Run run, const ProfileOptions& options, const Job& job);

} // namespace stepscope
