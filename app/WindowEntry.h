#pragma once

#include "core/model/Scope.h"
#include "core/profile/Profile.h"

namespace stepscope {

namespace report {
struct Document;
}

/// What the command line asks of the window.
struct WindowRequest {
    std::vector<std::filesystem::path> paths;
    bool demo = false;
    bool useCache = true;
    std::string encoding;
    UserTerms terms;
    std::optional<int> rank;
    std::optional<StepRange> steps;

    /// For `snapshot`: draw a page of this profile without a display, and end.
    struct Snapshot {
        std::shared_ptr<Profile> profile;
        std::string view;
        int width = 1600;
        int height = 1000;
        std::string theme; ///< `light`, `dark`, or empty for the user's setting.
        std::function<void(Result<std::string> png)> deliver;
        std::vector<int> ranks; ///< Empty for the lowest.
        /// On the first rank's clock. The timeline shows it, and any other page covers only it.
        std::optional<TimeRange> range;
    };
    std::optional<Snapshot> snapshot;

    /// For `report`: draw its pictures of the timeline without a display, and end.
    struct Pictures {
        report::Document* document = nullptr;
        RankSet ranks;
        Job job;
    };
    std::optional<Pictures> pictures;
};

/// Starts the GUI application, and returns the exit status.
int runWindow(const WindowRequest& request, char* programName);

} // namespace stepscope
