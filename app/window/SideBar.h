#pragma once

#include "views/PageList.h"

#include <QListWidget>

namespace stepscope::views {

/// The pages under the questions that they answer. Its rows get lower to fit a low window.
class SideBar : public QListWidget {
    Q_OBJECT

public:
    /// The first page is the current one.
    explicit SideBar(std::vector<PageEntry> entries);

    /// An index into the entries, as is the next one's.
    [[nodiscard]] std::size_t currentPage() const;
    [[nodiscard]] QListWidgetItem* itemOfPage(std::size_t page) const { return m_items[page]; }
    /// A dimmed page still opens, and says how to record what it needs.
    void dimEmptyPages(Session& session);
    [[nodiscard]] bool isDimmed(std::size_t page) const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    std::vector<PageEntry> m_entries;
    std::vector<QListWidgetItem*> m_items;
};

} // namespace stepscope::views
