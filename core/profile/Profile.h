#pragma once

#include "core/import/discovery/Run.h"
#include "core/import/vocabulary/UserTerms.h"
#include "core/model/RankSet.h"

namespace stepscope {

struct ProfileOptions {
    bool useCache = true;
    /// Ranks that nobody holds stay in memory up to this size. Empty: a quarter of the machine's memory.
    std::optional<std::size_t> memoryBudgetBytes;
    /// Of its text files; see isKnownEncoding(). Empty: that of each file is detected.
    std::string encoding;
    UserTerms terms;
};

/// One run, whose ranks load on demand. Every member is safe from any thread.
class Profile : public std::enable_shared_from_this<Profile> {
public:
    [[nodiscard]] static std::shared_ptr<Profile> open(Run run, ProfileOptions options = {});
    Profile(Run run, ProfileOptions options);
    ~Profile();

    [[nodiscard]] const Run& run() const { return m_run; }
    [[nodiscard]] const ProfileOptions& options() const { return m_options; }
    [[nodiscard]] std::vector<int> rankNumbers() const;

    /// From memory, the cache or its files. Reports progress in bytes of input; throws Cancelled. A rank that failed
    /// for lack of memory is tried again.
    [[nodiscard]] Result<RankPtr> load(int number, const Job& job);
    /// All ranks; it keeps the profile alive. A rank that fails to load is left out, and shows in diagnostics().
    [[nodiscard]] RankSet ranks();
    /// Of discovery, and of each rank that was loaded or failed to.
    [[nodiscard]] std::vector<Diagnostic> diagnostics() const;
    /// Why each rank that was tried and failed did so.
    [[nodiscard]] std::map<int, Error> failures() const;

private:
    struct State;

    Run m_run;
    ProfileOptions m_options;
    std::unique_ptr<State> m_state;
};

} // namespace stepscope
