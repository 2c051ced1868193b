#pragma once

#include <QFrame>

#include <functional>

class QBoxLayout;
class QComboBox;
class QLabel;
class QLayout;
class QLineEdit;
class QSplitter;
class QToolButton;

namespace stepscope::views {

/// The space around and between cards, in pixels.
inline constexpr int kGap = 10;

/// A titled panel. Tables and charts are cards already.
class Card : public QFrame {
    Q_OBJECT

public:
    explicit Card(const QString& title, QWidget* parent = nullptr);

    /// Plain text. It is also the accessible name, and tests find a card by it.
    void setTitle(const QString& title);
    [[nodiscard]] QString title() const { return accessibleName(); }
    /// The row of the title; widgets added to it stand at its right.
    [[nodiscard]] QBoxLayout* header() const { return m_header; }
    [[nodiscard]] QBoxLayout* body() const { return m_body; }
    /// Without a border of its own, for use inside a tab or another card.
    void setFlat();

private:
    QLabel* m_title;
    QBoxLayout* m_header;
    QBoxLayout* m_body;
};

/// Widgets side by side or one above the other, each with its share of the room.
[[nodiscard]] QSplitter* splitOf(Qt::Orientation orientation, std::initializer_list<std::pair<QWidget*, int>> shares);
/// Removes a layout's widgets. They go later, as a click on one of them may have led here.
void clearLayout(QLayout& layout);

/// Adds a labelled drop-down list to a row. `changed` is called for the user's choices, and not for the program's.
QComboBox* addChoice(QBoxLayout* row, const QString& label, const QStringList& items, std::function<void()> changed);
/// `icon` is a name for themedIcon(); `name` is the tooltip and the accessible name.
[[nodiscard]] QToolButton* iconButton(const QString& icon, const QString& name);
[[nodiscard]] QToolButton* linkButton(const QString& text);
[[nodiscard]] QLineEdit* filterField(const QString& placeholder);
/// A button that stands for something in force, and clears it when pressed.
[[nodiscard]] QToolButton* clearingChip(const QString& name);
void setChipText(QToolButton* chip, const QString& text);

} // namespace stepscope::views
