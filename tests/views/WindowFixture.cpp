#include "tests/views/WindowFixture.h"

#include "app/window/SideBar.h"
#include "views/widgets/QtText.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMenu>
#include <QMessageBox>
#include <QTableView>
#include <QTest>

namespace stepscope::test {
namespace {

QWidget* keyTarget()
{
    QWidget* focused = QApplication::focusWidget();
    return focused != nullptr ? focused : QApplication::activeWindow();
}

QPoint middleOfRow(const views::TableView& table, int row)
{
    const QModelIndex index = table.model()->index(row, 0);
    if (!index.isValid())
        qFatal("The table %s has no row %d.", qPrintable(table.title()), row);
    table.grid()->scrollTo(index);
    return table.grid()->visualRect(index).center();
}

} // namespace

WindowFixture::WindowFixture()
{
    showWindow();
    window.openSample({.keepsNotes = false});
    settle();
}

WindowFixture::WindowFixture(const std::filesystem::path& path)
{
    showWindow();
    window.open(path);
    settle();
}

WindowFixture::~WindowFixture()
{
    window.close();
}

void WindowFixture::showWindow()
{
    window.setFixedSize(1280, 720);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window))
        qFatal("The window did not become active.");
}

std::string WindowFixture::selectedName() const
{
    const std::optional<SliceRef>& slice = selection().slice();
    const RankPtr rank = slice ? selection().rank(slice->rank) : nullptr;
    return rank ? std::string(rank->name(rank->slice(slice->id))) : std::string();
}

QWidget& WindowFixture::findVisible(const QMetaObject& kind, std::string_view name) const
{
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (kind.cast(widget) != nullptr && widget->isVisible() && widget->accessibleName().startsWith(views::qs(name)))
            return *widget;
    }
    qFatal("No %s named '%s' is visible.", kind.className(), std::string(name).c_str());
}

std::string WindowFixture::figure(std::string_view title) const
{
    return find<QAbstractButton>(title).text().toStdString();
}

std::string WindowFixture::cellText(const views::TableView& table, int row, std::string_view key)
{
    for (int section = 0; section < table.model()->columnCount(); ++section) {
        if (table.model()->column(section).key == key)
            return table.model()->index(row, section).data().toString().toStdString();
    }
    qFatal("The table %s shows no column %s.", qPrintable(table.title()), std::string(key).c_str());
}

std::string WindowFixture::takeError() const
{
    auto* box = window.findChild<QMessageBox*>();
    if (box == nullptr)
        return {};
    std::string text = box->text().toStdString();
    box->close();
    settle();
    return text;
}

void WindowFixture::openPage(std::string_view key) const
{
    const std::vector<views::PageEntry> pages = views::pageList();
    const auto entry = std::ranges::find(pages, views::qs(key), &views::PageEntry::key);
    if (entry == pages.end())
        qFatal("There is no page %s.", std::string(key).c_str());
    const auto& sidebar = find<views::SideBar>();
    click(*sidebar.viewport(), sidebar.visualItemRect(sidebar.itemOfPage(entry - pages.begin())).center());
}

void WindowFixture::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(keyTarget(), key, modifiers);
    settle();
}

void WindowFixture::type(std::string_view text)
{
    QTest::keyClicks(keyTarget(), views::qs(text));
    settle();
}

void WindowFixture::click(QWidget& widget, QPoint position, Qt::KeyboardModifiers modifiers)
{
    QTest::mouseClick(&widget, Qt::LeftButton, modifiers, position);
    settle();
}

void WindowFixture::doubleClick(QWidget& widget, QPoint position)
{
    QTest::mouseClick(&widget, Qt::LeftButton, {}, position);
    QTest::mouseDClick(&widget, Qt::LeftButton, {}, position);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, position);
    settle();
}

void WindowFixture::drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(&widget, Qt::LeftButton, modifiers, from);
    for (const QPointF point : {(from + to) / 2, to}) {
        QMouseEvent move(QEvent::MouseMove, point, widget.mapToGlobal(point), Qt::NoButton, Qt::LeftButton, modifiers);
        QApplication::sendEvent(&widget, &move);
    }
    QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, to);
    settle();
}

void WindowFixture::chooseInMenu(QWidget& widget, QPoint position, std::string_view item)
{
    // Through the window, which makes the event for the menu of it.
    QTest::mouseClick(widget.window()->windowHandle(), Qt::RightButton, {}, widget.mapTo(widget.window(), position));
    settle();
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (menu == nullptr)
        qFatal("A right click opens no menu.");
    const QList<QAction*> actions = menu->actions();
    const auto action = std::ranges::find(actions, views::qs(item), &QAction::text);
    if (action == actions.end())
        qFatal("The menu has no item %s.", std::string(item).c_str());
    click(*menu, menu->actionGeometry(*action).center());
}

void WindowFixture::clickRow(const views::TableView& table, int row)
{
    click(*table.grid()->viewport(), middleOfRow(table, row));
}

void WindowFixture::doubleClickRow(const views::TableView& table, int row)
{
    doubleClick(*table.grid()->viewport(), middleOfRow(table, row));
}

void WindowFixture::settle()
{
    if (!views::waitUntilIdle())
        qFatal("The window's work does not end.");
}

} // namespace stepscope::test
