#pragma once

#include "core/import/discovery/Run.h"
#include "tests/synthetic/Profiles.h"

// A case is a line `PROFILE/FILE` and then that file's bytes.
namespace stepscope::test {

/// The fuzz target that covers a synthetic file; scripts/fuzz lists them.
[[nodiscard]] std::string_view fuzzTargetOf(std::string_view file);
/// One sound case for each file of each synthetic profile, and for each of storedFiles() as the profile `store`.
[[nodiscard]] std::vector<std::string> soundCases();

/// What became of a case. For a stored file there are no ranks, and an error where it was refused.
struct CaseOutcome {
    std::vector<RankPtr> ranks;
    std::vector<Error> errors;
};

/// Opens synthetic profiles with one file replaced, and runs rankTrials() on what comes of it.
class CaseRunner {
public:
    /// The trials cost several times the import, so a run of many cases lets each one's bytes pick one.
    enum class Trials : std::uint8_t { All, One };

    /// Profiles are written below `folder`. Archives are unpacked in the cache, and removed from it.
    explicit CaseRunner(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    /// Empty where the line names no synthetic file. Throws std::logic_error where something breaks its contract.
    std::optional<CaseOutcome> run(std::string_view fuzzCase, Trials trials);
    /// Many times quicker: only imports the file, with the few others that it needs, as discovery found them when they
    /// were sound. False where the line names no synthetic file.
    bool parse(std::string_view fuzzCase);

private:
    struct Excerpt {
        std::filesystem::path file;
        std::filesystem::path path;       ///< What opens it.
        std::optional<RankSource> source; ///< Empty for an archive, which discovery itself reads.
    };
    const Excerpt& excerptFor(const std::string& profile, const std::string& file);

    struct Written {
        std::filesystem::path path; ///< What opens it.
        RankPtr peer;
        std::string changedFile;
    };
    const Written& writeProfile(const std::string& profile, const std::string& file, std::string_view bytes);

    std::filesystem::path m_folder;
    std::map<std::string, Written> m_written;
    std::map<std::pair<std::string, std::string>, Excerpt> m_excerpts;
};

} // namespace stepscope::test
