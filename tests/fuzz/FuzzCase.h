#pragma once

#include "core/model/Rank.h"
#include "tests/synthetic/Profiles.h"

namespace stepscope::test {

/// The fuzz target that covers a synthetic file: `trace`, `text`, `binary` or `container`.
[[nodiscard]] std::string_view fuzzTargetOf(std::string_view file);

/// What became of a profile.
struct CaseOutcome {
    std::vector<RankPtr> ranks;
    std::vector<Error> errors;
};

/// Opens synthetic profiles with one file replaced, and runs the analyses on what comes of it.
class CaseRunner {
public:
    /// Profiles are written below `folder`. Archives are unpacked in the cache, and removed from it.
    explicit CaseRunner(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    /// A case is a line `PROFILE/FILE` and then that file's bytes. Empty where the line names no synthetic file.
    /// Throws std::logic_error where a rank or a report breaks its contract.
    std::optional<CaseOutcome> run(std::string_view fuzzCase);

private:
    std::filesystem::path m_folder;
};

} // namespace stepscope::test
