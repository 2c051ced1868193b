#pragma once

#include "app/WindowEntry.h"

namespace stepscope::views {

/// The window, on the requested page and with all its work done, as the bytes of a PNG file. Fails where there is no
/// such page. It stores no notes or settings, and needs a QApplication.
[[nodiscard]] Result<std::string> takeSnapshot(const WindowRequest& request);

} // namespace stepscope::views
