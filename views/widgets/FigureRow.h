#pragma once

#include <QWidget>

#include <functional>
#include <vector>

namespace stepscope::views {

/// A headline number. All its text is plain.
struct Figure {
    QString title;
    QString value;
    QString note;                 ///< A short line below the value.
    std::function<void()> opened; ///< Where set, the card is a button that leads on.
    QColor color;                 ///< Where valid, a dot before the title that matches a chart's series.
};

/// A card for each figure, of equal width unless that would cut a text. Each is a QAbstractButton, whose accessible
/// name is the title and whose text is the value.
class FigureRow : public QWidget {
    Q_OBJECT

public:
    explicit FigureRow(QWidget* parent = nullptr);

    void setFigures(std::vector<Figure> figures);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void shareWidth();
};

} // namespace stepscope::views
