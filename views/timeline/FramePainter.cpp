#include "views/timeline/FramePainter.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QFontInfo>

#include <cmath>

namespace stepscope::views {

QString counterText(const Counter& counter, double value)
{
    if (counter.unit == CounterUnit::Plain)
        return valueText(value,
                         std::abs(value) < 1e15 && value == std::round(value) ? CellKind::Count : CellKind::Real);
    return valueText(value, counter.unit == CounterUnit::Bytes ? CellKind::Bytes : CellKind::Percent);
}

/// One frame. Its members take logical pixels, and px() turns them into the image's.
class FramePainter::Pass {
public:
    Pass(FramePainter& owner, const Scene& scene)
        : m_scene(scene), m_ratio(owner.m_image.devicePixelRatio()), m_raster(owner.m_image), m_small(*owner.m_small),
          m_bold(*owner.m_bold), m_left(std::min(px(scene.headerWidth()), m_raster.width() - 1)),
          m_background(m_raster.width() - m_left, theme().surface.rgb()),
          m_headingBackground(m_background.size(), theme().window.rgb()),
          m_lanes(m_raster, owner.m_look, &m_small, m_background),
          m_summaries(m_raster, owner.m_look, nullptr, m_headingBackground)
    {
        m_lanes.setHighlight(scene.session.overlays().highlight().get());
        m_summaries.setHighlight(scene.session.overlays().highlight().get());
    }

    void paint()
    {
        paintRuler();
        paintWhereabouts();
        const int top = px(m_scene.rulerHeight);
        m_raster.fill(0, top, m_left, INT_MAX, theme().surface.rgb());
        m_raster.repeat(m_background, m_left, top, INT_MAX);
        const int split = px(m_scene.scrollingTop());
        for (const bool pinned : {true, false}) {
            m_raster.clipTo(pinned ? top : split, pinned ? split : INT_MAX);
            for (const Row& row : m_scene.visibleRows(pinned))
                paintRow(row);
        }
        m_raster.clipTo(0, INT_MAX);
        m_raster.fill(m_left - 1, 0, m_left, INT_MAX, theme().border.rgb());
        m_raster.fill(0, top - 1, INT_MAX, top, theme().border.rgb());
        if (split > top)
            m_raster.fill(0, split - px(2), INT_MAX, split, theme().muted.rgb());
    }

private:
    [[nodiscard]] int px(double logical) const { return static_cast<int>(std::lround(logical * m_ratio)); }

    [[nodiscard]] LanePainter::Strip strip(const Row& row, int top, int height) const
    {
        const TimeScale scale{m_scene.scaleOn(row.rank->number).view, static_cast<double>(m_left),
                              static_cast<double>(m_background.size())};
        return {scale, px(top), px(top + height)};
    }

    /// It also puts the grid into the background.
    void paintRuler()
    {
        const int height = px(m_scene.rulerHeight);
        m_raster.fill(0, 0, INT_MAX, height, theme().surface.rgb());
        const TimeScale& scale = m_scene.scale;
        const TimeNs originNs = m_scene.selection.originNs();
        const auto textOf = [&](TimeNs timeNs, TimeNs stepNs) {
            return offsetText(saturatingAdd(timeNs, -originNs), stepNs).toStdU32String();
        };
        const int widest = m_small.widthOf(textOf(scale.view.endNs, scale.tickStepNs(80)), INT_MAX);
        const TimeNs stepNs = scale.tickStepNs(std::max(80.0, widest / m_ratio + 24));
        for (const TimeNs tick : scale.ticks(originNs, stepNs)) {
            const int x = px(scale.pixelOf(tick));
            if (x < m_left || x >= m_raster.width())
                continue;
            m_background[x - m_left] = theme().grid.rgb();
            m_raster.fill(x, height / 2, x + 1, height, theme().border.rgb());
            const std::u32string text = textOf(tick, stepNs);
            if (x + px(4) + m_small.widthOf(text, INT_MAX) <= m_raster.width())
                m_raster.write(m_small, text, x + px(4), height / 2, m_raster.width(), height, theme().muted.rgb());
        }
    }

    /// Names the rank and the group whose headings have scrolled away.
    void paintWhereabouts()
    {
        const std::span<const Row> rows = m_scene.visibleRows(false);
        if (rows.empty() || m_scene.scroll == 0 || rows.front().kind == Row::Kind::RankHeading)
            return;
        QString text = rows.front().groupTitle().left(200);
        if (m_scene.rows.ranks.size() > 1)
            text = qs(msg("Rank %1", rows.front().rank->number)) + QStringLiteral(" · ") + text;
        m_raster.write(m_bold, text.toStdU32String(), m_left + px(6), 0, m_raster.width(),
                       px(m_scene.rulerHeight / 2.0), theme().muted.rgb());
    }

    void paintRow(const Row& row)
    {
        const int top = m_scene.topOf(row);
        const int inner = row.height - 2 * Row::kPadding;
        if (row.isHeading()) {
            paintHeading(row, top);
        } else if (row.track != nullptr) {
            paintLanes(row);
        } else if (row.kind == Row::Kind::Markers) {
            m_lanes.paintMarkers(row.rank->steps, strip(row, top + Row::kPadding, m_scene.rows.laneHeight - 1));
        } else if (row.overlay) {
            m_lanes.paintOverlay(*row.overlay, strip(row, top + Row::kPadding, inner - 1));
        } else {
            m_lanes.paintCounter(*row.counter, strip(row, top + Row::kPadding, inner), colors::series(6).rgb());
        }
        const int bottom = px(top + row.height);
        m_raster.fill(0, bottom - 1, INT_MAX, bottom, theme().grid.rgb());
        paintHeader(row, top);
    }

    void paintLanes(const Row& row)
    {
        const QRect section = m_scene.sectionOf(row);
        const int last = m_scene.placeAt(row, section.bottom());
        for (int index = m_scene.placeAt(row, section.top()); index <= last; ++index) {
            const auto [lane, top, height] = m_scene.placeIn(row, index);
            m_lanes.paintLane(*row.rank, *row.track, lane, strip(row, top, height - (height > 4 ? 1 : 0)));
        }
    }

    void paintHeading(const Row& row, int top)
    {
        const bool isRank = row.kind == Row::Kind::RankHeading;
        m_raster.fill(0, px(top), INT_MAX, px(top + row.height), (isRank ? theme().accentSoft : theme().window).rgb());
        if (row.collapsed && !row.summarized.empty()) {
            const auto count = static_cast<int>(row.summarized.size());
            const int height = std::min(8, (row.height - 4) / count);
            int y = top + (row.height - height * count) / 2;
            for (const Track* track : row.summarized) {
                const std::size_t lane = std::min(upperLaneCount(*track, row.rank->labels), track->lanes.size() - 1);
                m_summaries.paintLane(*row.rank, *track, lane, strip(row, std::exchange(y, y + height), height - 1));
            }
        } else if (isRank) {
            m_raster.write(m_small, aboutRank(*row.rank).toStdU32String(), m_left + px(8), px(top), m_raster.width(),
                           px(top + row.height), theme().muted.rgb());
        }
    }

    [[nodiscard]] QString aboutRank(const Rank& rank) const
    {
        const Selection& selection = m_scene.selection;
        QStringList parts{qs(rank.deviceName)};
        const std::optional<TimeNs> skewNs = selection.skewNs(rank.number);
        if (&rank == m_scene.rows.ranks.front().get())
            parts << qs(msg("reference clock"));
        else if (!skewNs)
            parts << qs(msg("clock skew unknown: no collective is known to end together"));
        else if (selection.correctsSkew())
            parts << qs(msg("clock skew of %1 corrected", formatDuration(*skewNs)));
        else
            parts << qs(msg("clock skew of %1 not corrected", formatDuration(*skewNs)));
        parts.removeAll(QString());
        return parts.join(QStringLiteral(" · "));
    }

    void paintChevron(int x, int y, bool collapsed)
    {
        const int size = px(4);
        const QRgb color = theme().muted.rgb();
        for (int step = 0; step < size; ++step) {
            const int reach = size - step;
            if (collapsed)
                m_raster.fill(x - size / 2 + step, y - reach + 1, x - size / 2 + step + 1, y + reach, color);
            else
                m_raster.fill(x - reach + 1, y - size / 2 + step, x + reach, y - size / 2 + step + 1, color);
        }
    }

    void paintHeader(const Row& row, int top)
    {
        const int line =
            row.isHeading() ? row.height : std::min(row.height, m_scene.rows.laneHeight + 2 * Row::kPadding - 1);
        // The name of a tall track stays in sight while it scrolls.
        top = std::clamp(m_scene.sectionOf(row).top(), top, top + row.height - line);
        const int indent = row.isHeading() ? 20 : 32;
        if (row.canCollapse())
            paintChevron(px(indent - 9), px(top + line / 2.0), row.collapsed);
        int right = m_left - px(6);
        const auto writeAtRight = [&](const QString& words, const QColor& color, int y) {
            const std::u32string text = words.toStdU32String();
            const int left = right - m_small.widthOf(text, right);
            m_raster.write(m_small, text, left, px(y), right, px(y + line), color.rgb());
            return left - px(6);
        };
        if (row.counter != nullptr && !row.collapsed) {
            const double most = row.counter->extremesOf(0, row.counter->samples.size()).maximum;
            writeAtRight(qs(msg("up to %1", counterText(*row.counter, most).toStdString())), theme().muted,
                         top + line - 4);
        }
        if (!row.aligned)
            right = writeAtRight(qs(msg("unaligned")), theme().warning, top);
        QString title = row.title();
        if (row.pinned && m_scene.rows.ranks.size() > 1)
            title = qs(msg("Rank %1", row.rank->number)) + QStringLiteral(" · ") + title;
        m_raster.write(row.isHeading() ? m_bold : m_small, title.left(200).toStdU32String(), px(indent), px(top), right,
                       px(top + line), (row.ofFrames ? theme().muted : theme().text).rgb());
    }

    const Scene& m_scene;
    double m_ratio;
    Raster m_raster;
    Glyphs& m_small;
    Glyphs& m_bold;
    int m_left;
    std::vector<QRgb> m_background;
    std::vector<QRgb> m_headingBackground;
    LanePainter m_lanes;
    LanePainter m_summaries;
};

void FramePainter::prepare(QSize size, const QFont& font, double pixelRatio)
{
    if (!m_small || font != m_font || pixelRatio != m_image.devicePixelRatio()) {
        m_font = font;
        QFont face = font;
        face.setPixelSize(QFontInfo(font).pixelSize() - 1);
        m_small.emplace(face, pixelRatio);
        face.setWeight(QFont::DemiBold);
        m_bold.emplace(face, pixelRatio);
    }
    size = (size * pixelRatio).expandedTo({1, 1});
    if (m_image.size() != size)
        m_image = QImage(size, QImage::Format_RGB32);
    m_image.setDevicePixelRatio(pixelRatio);
}

void FramePainter::paint(const Scene& scene, const QFont& font, double pixelRatio)
{
    prepare(scene.size, font, pixelRatio);
    if (!m_image.isNull())
        Pass(*this, scene).paint();
}

} // namespace stepscope::views
