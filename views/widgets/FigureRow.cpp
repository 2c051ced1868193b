#include "views/widgets/FigureRow.h"

#include "views/widgets/Controls.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QAbstractButton>
#include <QHBoxLayout>
#include <QPainter>

namespace stepscope::views {
namespace {

class FigureCard : public QAbstractButton {
public:
    explicit FigureCard(Figure figure) : m_figure(std::move(figure))
    {
        setText(plainMenuText(m_figure.value));
        setAccessibleName(m_figure.title);
        setAccessibleDescription(m_figure.value + u' ' + m_figure.note);
        setToolTip(plainTip((m_figure.title + u'\n' + m_figure.value + u'\n' + m_figure.note).trimmed()));
        setAttribute(Qt::WA_Hover);
        setFixedHeight(fontMetrics().height() * 4 + 22);
        setMinimumWidth(90);
        setFocusPolicy(m_figure.opened ? Qt::TabFocus : Qt::NoFocus);
        if (m_figure.opened) {
            setCursor(Qt::PointingHandCursor);
            connect(this, &QAbstractButton::clicked, this, m_figure.opened);
        }
    }

    /// For its title and note in full, within reason.
    [[nodiscard]] int wantedWidth() const
    {
        const int title = fontMetrics().horizontalAdvance(m_figure.title) + (m_figure.color.isValid() ? 14 : 0);
        return std::clamp(std::max(title, fontMetrics().horizontalAdvance(m_figure.note)) + 24, 110, 280);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(m_figure.opened && (underMouse() || hasFocus()) ? theme().accent : theme().border);
        painter.setBrush(theme().surface);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);

        const int line = fontMetrics().height();
        const auto write = [&](const QString& words, const QColor& color, int left, int top, int height) {
            const QRect box(left, top, width() - left - 8, height);
            painter.setPen(color);
            painter.drawText(box, Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(words, Qt::ElideRight, box.width()));
        };
        if (m_figure.color.isValid()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(m_figure.color);
            painter.drawEllipse(QPointF(17, 10 + line / 2.0), 4, 4);
        }
        write(m_figure.title, theme().muted, m_figure.color.isValid() ? 27 : 13, 10, line);
        write(m_figure.note, theme().muted, 13, 12 + 3 * line, line);

        QFont large = font();
        large.setWeight(QFont::DemiBold);
        for (int size = line * 7 / 5; size >= line * 4 / 5; --size) {
            large.setPixelSize(size);
            if (QFontMetrics(large).horizontalAdvance(m_figure.value) <= width() - 22)
                break;
        }
        painter.setFont(large);
        write(m_figure.value, theme().text, 13, 11 + line, 2 * line);
    }

private:
    Figure m_figure;
};

} // namespace

FigureRow::FigureRow(QWidget* parent) : QWidget(parent)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(kGap);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void FigureRow::setFigures(std::vector<Figure> figures)
{
    clearLayout(*layout());
    for (Figure& figure : figures)
        static_cast<QBoxLayout*>(layout())->addWidget(new FigureCard(std::move(figure)), 1);
    shareWidth();
}

void FigureRow::resizeEvent(QResizeEvent* /*event*/)
{
    shareWidth();
}

void FigureRow::shareWidth()
{
    auto* row = static_cast<QBoxLayout*>(layout());
    const auto wantedBy = [row](int index) {
        return static_cast<const FigureCard*>(row->itemAt(index)->widget())->wantedWidth();
    };
    bool allFit = true;
    for (int index = 0; index < row->count(); ++index)
        allFit = allFit && (wantedBy(index) + kGap) * row->count() <= width() + kGap;
    for (int index = 0; index < row->count(); ++index)
        row->setStretch(index, allFit ? 1 : wantedBy(index));
}

} // namespace stepscope::views
