#pragma once

#include "app/WindowEntry.h"

namespace stepscope::views {

struct SnapshotFailure {
    int status = 1; ///< The exit status: 1 for input or output, 2 for a wrong call.
    std::string text;
};

/// Saves the window, on the requested page and with all its work done, as a PNG file. It stores no notes or settings.
/// Needs a QApplication.
[[nodiscard]] std::optional<SnapshotFailure> takeSnapshot(const WindowRequest& request);

} // namespace stepscope::views
