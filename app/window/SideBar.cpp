#include "app/window/SideBar.h"

#include "views/widgets/Theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include <map>

namespace stepscope::views {
namespace {

constexpr int kDimmedRole = Qt::UserRole;

bool isGroupHeading(Qt::ItemFlags flags)
{
    return !flags.testFlag(Qt::ItemIsEnabled);
}

class SideBarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        painter->save();
        if (isGroupHeading(index.flags())) {
            QFont font = option.font;
            font.setPixelSize(QFontInfo(font).pixelSize() - 2);
            font.setWeight(QFont::DemiBold);
            painter->setFont(font);
            painter->setPen(theme().muted);
            painter->drawText(option.rect.adjusted(8, 0, 0, -1), Qt::AlignBottom, index.data().toString());
        } else {
            if (index.data(kDimmedRole).toBool() && !option.state.testFlag(QStyle::State_Selected))
                painter->setOpacity(0.42);
            QStyledItemDelegate::paint(painter, option, index);
        }
        painter->restore();
    }
};

} // namespace

SideBar::SideBar(std::vector<PageEntry> entries) : m_entries(std::move(entries)), m_items(m_entries.size())
{
    setObjectName(QStringLiteral("sidebar"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus);
    setIconSize({16, 16});
    setItemDelegate(new SideBarDelegate(this));
    std::map<PageGroup, std::vector<std::size_t>> groups;
    for (std::size_t page = 0; page < m_entries.size(); ++page)
        groups[m_entries[page].group].push_back(page);
    int widest = 0;
    for (const auto& [group, pages] : groups) {
        (new QListWidgetItem(groupTitle(group), this))->setFlags(Qt::NoItemFlags);
        for (const std::size_t page : pages) {
            m_items[page] = new QListWidgetItem(themedIcon(m_entries[page].key), m_entries[page].title, this);
            widest = std::max(widest, fontMetrics().horizontalAdvance(m_entries[page].title));
        }
    }
    setFixedWidth(widest + 62);
    setCurrentItem(m_items.front());
}

std::size_t SideBar::currentPage() const
{
    return std::ranges::find(m_items, currentItem()) - m_items.begin();
}

void SideBar::dimEmptyPages(Session& session)
{
    for (std::size_t page = 0; page < m_entries.size(); ++page) {
        const bool isEmpty = !m_entries[page].hasContent(session);
        m_items[page]->setData(kDimmedRole, isEmpty);
        m_items[page]->setToolTip(isEmpty ? tr("The shown ranks hold nothing for this page.") : QString());
    }
}

bool SideBar::isDimmed(std::size_t page) const
{
    return m_items[page]->data(kDimmedRole).toBool();
}

void SideBar::resizeEvent(QResizeEvent* event)
{
    const int line = fontMetrics().height();
    const int rowHeight = std::clamp(viewport()->height() / count(), line + 4, line + 14);
    for (int row = 0; row < count(); ++row)
        item(row)->setSizeHint({0, row == 0 ? line + 2 : rowHeight});
    QListWidget::resizeEvent(event);
}

} // namespace stepscope::views
