#pragma once

#include "core/analysis/advice/Compare.h"
#include "core/analysis/efficiency/Hardware.h"
#include "core/profile/Profile.h"
#include "core/report/Document.h"
#include "core/store/Notes.h"

namespace stepscope::report {

/// A profile, or some of its ranks and steps.
struct Source {
    std::shared_ptr<Profile> profile;
    RankSet ranks;
    Scope scope;
};

struct Request {
    Source source;
    std::optional<Source> base;
    Hardware hardware;
    std::vector<Note> notes;
    std::string language; ///< The code of the one that messages are translated into.
};

/// Runs the analyses. The pictures of the timeline are not drawn yet.
[[nodiscard]] Document compose(const Request& request, const Job& job);

} // namespace stepscope::report
