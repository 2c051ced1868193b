#pragma once

#include <QWidget>

class QLabel;

namespace stepscope::views {

/// A title and its detail in plain text, in the middle of the room that some content would take.
class MessagePane : public QWidget {
    Q_OBJECT

public:
    /// `below` stands under the text.
    explicit MessagePane(QWidget* below);

    void setMessage(const QString& title, const QString& detail = {});
    [[nodiscard]] QString title() const;

    /// Otherwise a stack of pages would wrap the text of every hidden one again for each change of its layout.
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }

private:
    QLabel* m_title;
    QLabel* m_detail;
};

} // namespace stepscope::views
