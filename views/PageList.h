#pragma once

#include <QString>

#include <vector>

namespace stepscope {
struct Rank;
}

namespace stepscope::views {

class Page;
class Session;

/// The question that a page answers, in the order of the side bar.
enum class PageGroup : std::uint8_t { Time, Operators, Ranks, Resources, Tools };

struct PageEntry {
    QString key; ///< The command that gives the same answer; it also names the icon in resources/icons.
    QString title;
    Page* (*make)(Session& session);
    PageGroup group;
    /// False where the shown ranks hold nothing for the page. O(tracks + labels).
    bool (*hasContent)(Session& session);
};

[[nodiscard]] QString groupTitle(PageGroup group);
/// In the order of the View menu, where the first nine have the keys Ctrl+1 to Ctrl+9.
[[nodiscard]] std::vector<PageEntry> pageList();
/// The key of the page that a profile opens on: the overview, unless the rank holds only one page's kind of data.
[[nodiscard]] QString firstPageOf(const Rank& rank);

} // namespace stepscope::views
