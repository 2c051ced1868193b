#pragma once

#include "core/profile/Discovery.h"
#include "core/profile/Profile.h"
#include "core/summary/Summarize.h"
#include "tests/support/ScratchFolder.h"
#include "tests/synthetic/Encoders.h"

namespace stepscope::test {

/// Synthetic files in a folder, and all ranks of their only run. What is not there throws, and fails the test.
class OpenedJob {
    ScratchFolder m_folder;

public:
    explicit OpenedJob(const Files& files)
    {
        writeFiles(files, m_folder.path() / "profile");
        profile = onlyRunIn(m_folder.path() / "profile");
    }

    [[nodiscard]] RankSet ranks() const { return profile->ranks(); }
    /// The same ranks, written as summaries and read again.
    [[nodiscard]] RankSet summaries() const
    {
        summarize(profile->run(), ranks(), m_folder.path() / "summaries", {}, {}).value();
        return onlyRunIn(m_folder.path() / "summaries")->ranks();
    }

    std::shared_ptr<Profile> profile;

private:
    static std::shared_ptr<Profile> onlyRunIn(const std::filesystem::path& folder)
    {
        const auto runs = discoverRuns(folder);
        if (!runs || runs->size() != 1)
            throw std::runtime_error(runs ? "There are several runs." : runs.error().text());
        return Profile::open(runs->front(), {.useCache = false});
    }
};

} // namespace stepscope::test
