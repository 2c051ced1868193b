#include "views/charts/Chart.h"

#include "core/io/File.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QChartView>
#include <QGraphicsLayout>
#include <QMenu>
#include <QMouseEvent>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QToolButton>
#include <QToolTip>
#include <QValueAxis>

#include <cmath>

namespace stepscope::views {

namespace {

QString tickText(double tick, CellKind unit)
{
    static const QRegularExpression kZeros(QStringLiteral(R"((?:\.0+|(\.\d*[1-9])0+)(?!\d))"));
    return tick == 0 ? QStringLiteral("0") : valueText(tick, unit).replace(kZeros, QStringLiteral("\\1"));
}

} // namespace

class Chart::Canvas : public QChartView {
public:
    explicit Canvas(Chart& owner) : m_owner(owner)
    {
        setFrameShape(QFrame::NoFrame);
        setInteractive(false);
        setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
        setFocusPolicy(Qt::StrongFocus);
        viewport()->setMouseTracking(true);
        chart()->setBackgroundVisible(false);
        chart()->legend()->hide();
        chart()->setMargins({});
        chart()->setMinimumSize(1, 1);
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
    }

    [[nodiscard]] QSize sizeHint() const override { return {320, 160}; }

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override
    {
        painter->fillRect(area, theme().surface);
        painter->save();
        painter->setFont(m_owner.font());
        painter->setPen(theme().muted);
        if (m_owner.isEmpty()) {
            painter->drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_owner.m_emptyText);
        } else {
            m_owner.paintLegend(painter);
            m_owner.paintUnder(*painter);
        }
        painter->restore();
    }

    void drawForeground(QPainter* painter, const QRectF& /*area*/) override
    {
        painter->save();
        painter->setFont(m_owner.font());
        if (!m_owner.isEmpty())
            m_owner.paintOver(*painter);
        painter->restore();
    }

    void resizeEvent(QResizeEvent* event) override
    {
        QChartView::resizeEvent(event);
        m_owner.redraw();
    }

    void keyPressEvent(QKeyEvent* event) override { event->setAccepted(!m_owner.isEmpty() && m_owner.handle(*event)); }

    bool viewportEvent(QEvent* event) override
    {
        switch (event->type()) {
        case QEvent::MouseMove:
            if (const auto* move = static_cast<QMouseEvent*>(event); !m_owner.isEmpty())
                QToolTip::showText(move->globalPosition().toPoint(), plainTip(m_owner.hoverText(move->position())),
                                   this);
            [[fallthrough]];
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonRelease:
        case QEvent::MouseButtonDblClick:
        case QEvent::Leave:
        case QEvent::Wheel:
            event->setAccepted((!m_owner.isEmpty() && m_owner.handle(*event)) || event->type() != QEvent::Wheel);
            return true;
        case QEvent::ToolTip:
            return true;
        default:
            return QChartView::viewportEvent(event);
        }
    }

private:
    Chart& m_owner;
};

Chart::Chart(const QString& title, QWidget* parent)
    : Card(title, parent), m_canvas(new Canvas(*this)), m_horizontal(new QValueAxis), m_vertical(new QValueAxis),
      m_emptyText(tr("Nothing to show here."))
{
    m_horizontal->setVisible(false);
    m_vertical->setVisible(false);
    m_canvas->chart()->addAxis(m_horizontal, Qt::AlignBottom);
    m_canvas->chart()->addAxis(m_vertical, Qt::AlignLeft);
    m_canvas->setAccessibleName(title);
    setFocusProxy(m_canvas);
    body()->addWidget(m_canvas, 1);
    setMinimumSize(220, 170);

    auto* menu = new QMenu(this);
    const auto offer = [&](const QString& text, const QString& name, const QString& filter) {
        menu->addAction(text, this, [=, this] {
            askSavePath(this, tr("Save the chart"), name, filter, [this](const std::filesystem::path& path) {
                if (const Result<> saved = save(path); !saved)
                    showError(this, tr("The chart cannot be saved."), qs(saved.error().text()));
            });
        });
    };
    offer(tr("Save as PNG…"), QStringLiteral("chart.png"), tr("PNG pictures (*.png)"));
    offer(tr("Save as SVG…"), QStringLiteral("chart.svg"), tr("SVG pictures (*.svg)"));
    QToolButton* button = iconButton(QStringLiteral("save"), tr("Save the chart"));
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    header()->addWidget(button);
}

Result<> Chart::save(const std::filesystem::path& path)
{
    const QSize size = canvas()->size() + QSize(2 * kGap, 2 * kGap + 2 * lineHeight());
    QBuffer bytes;
    if (fromPath(path).endsWith(QStringLiteral(".svg"), Qt::CaseInsensitive)) {
        QSvgGenerator picture;
        picture.setOutputDevice(&bytes);
        picture.setSize(size);
        picture.setViewBox(QRect({}, size));
        picture.setResolution(logicalDpiX());
        QPainter painter(&picture);
        paintPicture(painter);
    } else {
        QImage picture(size * 2, QImage::Format_RGB32);
        picture.setDevicePixelRatio(2);
        QPainter painter(&picture);
        paintPicture(painter);
        painter.end();
        picture.save(&bytes, "PNG");
    }
    return writeFileAtomically(path, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

void Chart::paintPicture(QPainter& painter)
{
    const QRect area(QPoint(kGap, kGap + 2 * lineHeight()), canvas()->size());
    painter.fillRect(0, 0, area.right() + kGap + 1, area.bottom() + kGap + 1, theme().surface);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(theme().text);
    painter.drawText(QRect(kGap, kGap, area.width(), 2 * lineHeight()), Qt::AlignTop, title());
    m_canvas->render(&painter, area, canvas()->rect());
}

void Chart::setEmptyText(const QString& text)
{
    m_emptyText = text;
    canvas()->update();
}

QWidget* Chart::canvas() const
{
    return m_canvas->viewport();
}

void Chart::paintOver(QPainter& /*painter*/) const {}

bool Chart::handle(QEvent& /*event*/)
{
    return false;
}

void Chart::redraw()
{
    if (!isEmpty()) {
        m_plot = arrange(QRectF(canvas()->rect()).adjusted(0, paintLegend(nullptr), 0, 0));
        m_plot.setSize(m_plot.size().expandedTo({1, 1}));
        m_canvas->chart()->setPlotArea(m_plot);
    }
    canvas()->update();
}

void Chart::setSeries(const std::vector<QAbstractSeries*>& series)
{
    m_canvas->chart()->removeAllSeries();
    for (QAbstractSeries* one : series) {
        m_canvas->chart()->addSeries(one);
        one->attachAxis(m_horizontal);
        one->attachAxis(m_vertical);
    }
}

void Chart::setRanges(double left, double right, double bottom, double top)
{
    m_horizontal->setRange(left, right);
    m_vertical->setRange(bottom, top);
}

int Chart::paintLegend(QPainter* painter) const
{
    constexpr int kMostLines = 3;
    const int line = lineHeight() + 2;
    QPoint corner(0, 0);
    for (const LegendEntry& entry : m_legend) {
        const QString name = fontMetrics().elidedText(entry.name, Qt::ElideMiddle, 240);
        const int width = fontMetrics().horizontalAdvance(name) + 28;
        if (corner.x() > 0 && corner.x() + width - 12 > canvas()->width()) {
            if (corner.y() == (kMostLines - 1) * line)
                break;
            corner = {0, corner.y() + line};
        }
        if (painter != nullptr) {
            painter->fillRect(corner.x(), corner.y() + (line - entry.height) / 2, 10, entry.height, entry.color);
            painter->drawText(QRect(corner.x() + 15, corner.y(), width, line), Qt::AlignVCenter, name);
        }
        corner.rx() += width;
    }
    return m_legend.empty() ? 0 : corner.y() + line + 4;
}

std::vector<double> Chart::ticksFor(double low, double high, int count, CellKind unit)
{
    constexpr double kLargest = 1e300;
    low = std::clamp(low, -kLargest, kLargest);
    high = std::clamp(high, -kLargest, kLargest);
    if (!(high - low > std::abs(low) * 1e-12))
        high = low + std::max(1.0, std::abs(low) / 8);
    const double rough = (high - low) / std::max(1, count);
    double step = 0;
    if (unit == CellKind::Bytes) {
        step = std::exp2(std::ceil(std::log2(rough)));
    } else {
        const double power = std::pow(10, std::floor(std::log10(rough)));
        for (const int multiple : {1, 2, 5, 10}) {
            step = multiple * power;
            if (rough <= step)
                break;
        }
    }
    if (unit == CellKind::Count || unit == CellKind::Bytes || unit == CellKind::Duration || unit == CellKind::Number)
        step = std::max(step, 1.0);
    std::vector<double> ticks;
    for (double index = std::floor(low / step); ticks.size() < 2 || ticks.back() < high; ++index)
        ticks.push_back(index * step);
    return ticks;
}

int Chart::widestTick(const std::vector<double>& ticks, CellKind unit) const
{
    int widest = 0;
    for (const double tick : ticks)
        widest = std::max(widest, fontMetrics().horizontalAdvance(tickText(tick, unit)));
    return widest;
}

void Chart::paintValueAxis(QPainter& painter, Qt::Orientation orientation, const std::vector<double>& ticks,
                           CellKind unit) const
{
    painter.setPen(theme().muted);
    for (const double tick : ticks) {
        const double share = (tick - ticks.front()) / (ticks.back() - ticks.front());
        const QString text = tickText(tick, unit);
        const QColor& color = tick == 0 ? theme().border : theme().grid;
        if (orientation == Qt::Vertical) {
            const double y = std::round(m_plot.bottom() - share * m_plot.height());
            painter.fillRect(QRectF(m_plot.left(), y, m_plot.width(), 1), color);
            painter.drawText(QRectF(0, y - 20, m_plot.left() - 8, 40), Qt::AlignRight | Qt::AlignVCenter, text);
        } else {
            const double x = std::round(m_plot.left() + share * m_plot.width());
            painter.fillRect(QRectF(x, m_plot.top(), 1, m_plot.height()), color);
            painter.drawText(QRectF(x - 60, m_plot.bottom() + 4, 120, lineHeight()), Qt::AlignHCenter, text);
        }
    }
}

void Chart::paintAxisTitle(QPainter& painter, const QString& title, int lowerBy) const
{
    painter.setPen(theme().muted);
    painter.drawText(QRectF(m_plot.left(), m_plot.bottom() + 4 + lowerBy + lineHeight(), m_plot.width(), lineHeight()),
                     Qt::AlignHCenter, title);
}

} // namespace stepscope::views
