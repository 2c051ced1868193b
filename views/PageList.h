#pragma once

#include <QString>

#include <vector>

namespace stepscope::views {

class Page;
class Selection;

struct PageEntry {
    QString key; ///< The command that gives the same answer; it also names the icon in resources/icons.
    QString title;
    Page* (*make)(Selection& selection);
};

/// In the order of the sidebar.
[[nodiscard]] std::vector<PageEntry> pageList();

} // namespace stepscope::views
