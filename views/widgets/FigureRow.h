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

/// Cards of equal width, one for each figure. Each is a QAbstractButton, whose accessible name is the title and
/// whose text is the value.
class FigureRow : public QWidget {
    Q_OBJECT

public:
    explicit FigureRow(QWidget* parent = nullptr);

    void setFigures(std::vector<Figure> figures);
};

} // namespace stepscope::views
