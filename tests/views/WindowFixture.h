#pragma once

#include "app/window/MainWindow.h"
#include "views/session/Page.h"
#include "views/tables/TableView.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/Controls.h"

namespace stepscope::test {

/// The real window at 1280x720 with one profile, driven as a user would. Each action returns once the work that it
/// started is done. A lookup that fails ends the test program with its cause.
class WindowFixture {
public:
    /// The sample.
    WindowFixture();
    /// Opens the path as the File menu would, so notes are kept.
    explicit WindowFixture(const std::filesystem::path& path);
    ~WindowFixture();

    views::MainWindow window;

    [[nodiscard]] views::Session& session() const { return window.current()->session(); }
    [[nodiscard]] views::Selection& selection() const { return window.current()->selection(); }
    [[nodiscard]] views::Page& page() const { return *window.current()->currentPage(); }
    [[nodiscard]] std::string pageKey() const { return window.current()->currentPageKey().toStdString(); }
    /// The first on the current page.
    [[nodiscard]] views::TimelineView& timeline() const { return find<views::TimelineView>(); }
    /// Of the selected slice; empty for none.
    [[nodiscard]] std::string selectedName() const;

    /// The first visible widget of a kind whose accessible name, such as a card's title, starts with `name`.
    template <typename Widget>
    [[nodiscard]] Widget& find(std::string_view name = {}) const
    {
        return static_cast<Widget&>(findVisible(Widget::staticMetaObject, name));
    }
    /// The value of a figure card.
    [[nodiscard]] std::string figure(std::string_view title) const;
    /// As shown, by the row's place on the screen and the column's key.
    [[nodiscard]] static std::string cellText(const views::TableView& table, int row, std::string_view key);
    /// The text of the dialog that reports an error, which it closes; empty where there is none.
    std::string takeError() const;

    /// Clicks the page in the sidebar.
    void openPage(std::string_view key) const;
    /// To the widget that has the focus.
    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    static void type(std::string_view text);
    /// In the middle, where no position is given.
    static void click(QWidget& widget, QPoint position = {}, Qt::KeyboardModifiers modifiers = {});
    static void doubleClick(QWidget& widget, QPoint position = {});
    static void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    /// Right-clicks, and clicks an item of the menu.
    static void chooseInMenu(QWidget& widget, QPoint position, std::string_view item);
    static void clickRow(const views::TableView& table, int row);
    static void doubleClickRow(const views::TableView& table, int row);
    static void settle();

private:
    void showWindow();
    [[nodiscard]] QWidget& findVisible(const QMetaObject& kind, std::string_view name) const;
};

} // namespace stepscope::test
