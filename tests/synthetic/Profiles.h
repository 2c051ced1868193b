#pragma once

#include "tests/synthetic/Encoders.h"

// One small synthetic profile of each format. They are the inputs of the importers' tests, of the damage tests and
// of the fuzzer, so a new importer adds its own here.
namespace stepscope::test {

[[nodiscard]] Files ascendTextProfile(int rank = 0);
[[nodiscard]] Files ascendDatabaseProfile();
/// The ranks 0 and 2 of a group of four, whose sub-tasks wait for rank 6.
[[nodiscard]] Files ascendWaitingProfile();
/// What msprof-analyze writes for two stages of two ranks.
[[nodiscard]] Files ascendClusterTables();
/// The new layout, with tables and no timeline.
[[nodiscard]] Files msprofTablesProfile();
/// The old layout: one device, two iterations.
[[nodiscard]] Files msprofTimelineProfile();

/// Graph mode on Ascend, with every resource file.
[[nodiscard]] Files mindSporeAscendProfile();
[[nodiscard]] Files mindSporeGpuProfile();
/// No timeline, and the lesser form of each file.
[[nodiscard]] Files mindSporeTotalsProfile();
/// The timeline that MindSpore made for display, and nothing else.
[[nodiscard]] Files mindSporeDisplayProfile();
[[nodiscard]] Files tensorDump();

[[nodiscard]] Files nsightProfile();
/// One process with one GPU, or with a kernel on a second too.
[[nodiscard]] std::string rocprofResults(bool usesTwoGpus = false);
[[nodiscard]] std::string kinetoTrace(int rank = 0);

/// What Stepscope writes from a profile: a Chrome trace with a note, and a summary without its compression.
[[nodiscard]] Files exportOf(const Files& profile);
[[nodiscard]] Files summaryOf(const Files& profile);

/// All of the above by name, and traces and archives in each container.
[[nodiscard]] const std::map<std::string, Files>& allSyntheticProfiles();

/// A notes file and an image of the cache, which are no profiles.
[[nodiscard]] const Files& storedFiles();
inline constexpr std::string_view kSyntheticImageKey = "key";

} // namespace stepscope::test
