#pragma once

#include "tests/synthetic/Encoders.h"

// One small synthetic profile of each format. They are the inputs of the importers' tests, of the damage tests and
// of the fuzzer, so a new importer adds its own here.
namespace stepscope::test {

[[nodiscard]] Files ascendTextProfile(int rank = 0);
[[nodiscard]] Files ascendDatabaseProfile();
/// The new layout, with tables and no timeline.
[[nodiscard]] Files msprofTablesProfile();
/// The old layout: one device, two iterations.
[[nodiscard]] Files msprofTimelineProfile();

/// Graph mode on Ascend, with every resource file.
[[nodiscard]] Files mindSporeAscendProfile();
[[nodiscard]] Files mindSporeGpuProfile();
/// No timeline, and the lesser form of each file.
[[nodiscard]] Files mindSporeTotalsProfile();
[[nodiscard]] Files tensorDump();

[[nodiscard]] Files nsightProfile();
[[nodiscard]] std::string kinetoTrace(int rank = 0);

/// All of the above by name, and traces and archives in each container.
[[nodiscard]] const std::map<std::string, Files>& allSyntheticProfiles();

} // namespace stepscope::test
