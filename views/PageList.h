#pragma once

#include <QString>

#include <vector>

namespace stepscope {
struct Rank;
}

namespace stepscope::views {

class Page;
class Session;

struct PageEntry {
    QString key; ///< The command that gives the same answer; it also names the icon in resources/icons.
    QString title;
    Page* (*make)(Session& session);
};

/// In the order of the sidebar.
[[nodiscard]] std::vector<PageEntry> pageList();
/// The key of the page that a profile opens on: the overview, unless the rank holds only one page's kind of data.
[[nodiscard]] QString firstPageOf(const Rank& rank);

} // namespace stepscope::views
