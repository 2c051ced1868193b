#include "views/timeline/Marks.h"

#include "core/base/Units.h"
#include "core/model/LaunchQueue.h"
#include "views/session/StepText.h"
#include "views/timeline/FramePainter.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace stepscope::views {
namespace {

QRectF tracksRect(const Scene& scene)
{
    return {scene.scale.left, static_cast<double>(scene.rulerHeight), scene.scale.width,
            static_cast<double>(scene.size.height() - scene.rulerHeight)};
}

/// Cut to just beyond the view, and at least a pixel wide.
QRectF bandRect(const TimeScale& scale, TimeRange range, double top, double height)
{
    const auto pixelOf = [&](TimeNs timeNs) {
        return std::floor(std::clamp(scale.pixelOf(timeNs), scale.left - 4, scale.left + scale.width + 4));
    };
    return {pixelOf(range.startNs), top, std::max(1.0, pixelOf(range.endNs) - pixelOf(range.startNs)), height};
}

/// Saves the painter's state, and keeps it off the headers, for as long as it lives.
class TimeClip {
public:
    TimeClip(QPainter& painter, const QRectF& clip) : m_painter(painter)
    {
        painter.save();
        painter.setClipRect(clip.toRect());
    }
    TimeClip(const TimeClip&) = delete;
    TimeClip& operator=(const TimeClip&) = delete;
    ~TimeClip() { m_painter.restore(); }

private:
    QPainter& m_painter;
};

QRectF withRuler(const Scene& scene)
{
    return tracksRect(scene).adjusted(0, -scene.rulerHeight, 0, 0);
}

void paintPill(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& ink, const QString& text)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(ink);
    painter.drawText(box, Qt::AlignCenter, text);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintArrow(QPainter& painter, QPointF from, QPointF to, const QColor& color)
{
    const double bend = std::clamp(std::abs(to.x() - from.x()) / 2, 22.0, 160.0);
    QPainterPath path(from);
    path.cubicTo(from + QPointF(bend, 0), to - QPointF(bend, 0), to - QPointF(5, 0));
    painter.strokePath(path, QPen(color, 1));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(from, 2, 2);
    painter.drawPolygon(QPolygonF({to, to + QPointF(-7, -3.5), to + QPointF(-7, 3.5)}));
}

QString sliceHoverText(const Scene& scene, const Rank& rank, const Track& track, const Slice& slice)
{
    const TimeNs offsetNs = slice.startNs + scene.selection.shiftNs(rank.number) - scene.selection.originNs();
    QStringList lines{titleOfSlice(rank, track, slice).left(400).replace(u'\n', u' ')};
    if (rank.role(slice) != Role::Instant)
        lines << QStringLiteral("%1 (%2)").arg(durationText(slice.durationNs),
                                               qs(formatExactDuration(slice.durationNs)));
    lines << qs(msg("Starts at %1", offsetText(offsetNs, 1).toStdString()));
    if (const Step* step = stepShownBy(rank, track.idOf(slice)))
        lines << StepText::lines(rank, *step);
    if (track.kind == TrackKind::Unrecorded)
        lines << StepText::tr("No work is recorded here, but the device may have been busy.");
    if (const std::string_view shapes = rank.text(rank.detail(slice).inputShapes); !shapes.empty())
        lines << qs(shapes.substr(0, 400));
    return lines.join(u'\n');
}

/// The clip is the section that holds the row.
void outlineIn(QPainter& painter, const Scene& scene, const Row& row, const QRectF& rect, const QPen& pen)
{
    const TimeClip clip(painter, tracksRect(scene) & QRectF(scene.sectionOf(row)));
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    if (const QRectF near = rect & tracksRect(scene).adjusted(-4, -4, 4, 4); !near.isEmpty())
        painter.drawRect(near.toRect());
}

QString headerHoverText(const Row& row)
{
    QStringList lines{row.title().left(400)};
    if (row.track != nullptr) {
        std::int64_t count = 0;
        for (const Lane& lane : std::span<const Lane>(row.track->lanes).subspan(row.firstLane, row.laneCount))
            count += lane.count;
        lines << qs(msg("Slices: %1", formatCount(count)));
    }
    if (row.overlay || (row.track != nullptr && showsShares(*row.track)))
        lines << qs(msg("Each pixel is filled from below by the share of its time that this takes."));
    if (row.ofFrames)
        lines << qs(msg("The Python frames and modules of this thread."));
    if (row.track != nullptr && row.collapsed && row.laneCount > 1)
        lines << qs(msg("Click to give all %1 lanes their full height.", row.laneCount));
    if (row.kind == Row::Kind::Markers)
        lines << StepText::tr("The host's markers. The device runs behind them, and a step's time follows the device.");
    if (row.counter != nullptr && row.counter == launchQueueOf(*row.rank))
        lines << StepText::tr("Device tasks that the host has launched and that have not started.")
              << StepText::tr("Near zero, the device waits for the host. Where it is high, the host runs ahead.");
    if (!row.aligned)
        lines << qs(msg("Nothing ties its clock to the others, so its times are as recorded."))
              << qs(msg("Double-click its name to go to its events."));
    return lines.join(u'\n');
}

} // namespace

void paintBands(QPainter& painter, const Scene& scene)
{
    const auto& highlight = scene.session.overlays().highlight();
    if (!highlight)
        return;
    const TimeClip clip(painter, tracksRect(scene));
    for (const auto& [rank, bands] : highlight->bands) {
        QRect rows;
        for (const bool pinned : {true, false}) {
            for (const Row& row : scene.visibleRows(pinned)) {
                if (row.rank->number == rank)
                    rows |= QRect(0, scene.topOf(row), 1, row.height);
            }
        }
        const TimeScale scale = scene.scaleOn(rank);
        TimeNs fromNs = scale.view.startNs;
        for (auto next = bands.begin(); !rows.isEmpty(); ++next) {
            next = std::partition_point(next, bands.end(), [&](TimeRange band) { return band.endNs < fromNs; });
            if (next == bands.end() || next->startNs >= scale.view.endNs)
                break;
            const QRectF rect = bandRect(scale, *next, rows.top(), rows.height());
            painter.fillRect(rect, withAlpha(colors::kAlert, 44));
            fromNs = scale.timeAt(rect.right() + 1);
        }
    }
}

void paintNotes(QPainter& painter, const Scene& scene)
{
    const TimeClip clip(painter, withRuler(scene));
    const QColor color = colors::series(6);
    const double height = scene.rulerHeight / 2.0;
    for (const Note& note : scene.session.annotations().notes()) {
        const TimeRange range = scene.rangeOf(note);
        if (range.endNs < scene.scale.view.startNs || range.startNs > scene.scale.view.endNs)
            continue;
        const QRectF band = bandRect(scene.scale, range, 1, height - 2);
        painter.fillRect(band, withAlpha(color, 70));
        for (const double x : {band.left(), band.right() - 1})
            painter.fillRect(QRectF(x, 1, 1, scene.size.height()), color);
        const QString name = painter.fontMetrics().elidedText(qs(note.name), Qt::ElideRight, 220);
        const QRectF flag(std::max(band.left(), scene.scale.left), 1,
                          painter.fontMetrics().horizontalAdvance(name) + 12, height - 2);
        paintPill(painter, flag, color.darker(115), Qt::white, name);
    }
}

void paintRange(QPainter& painter, const Scene& scene, TimeRange range)
{
    const QRectF tracks = tracksRect(scene);
    const TimeClip clip(painter, tracks);
    const QRectF band = bandRect(scene.scale, range, tracks.top(), tracks.height());
    const QColor veil = withAlpha(theme().window, 150);
    painter.fillRect(QRectF(tracks.topLeft(), band.bottomLeft()), veil);
    painter.fillRect(QRectF(band.topRight(), tracks.bottomRight()), veil);
    for (const double x : {band.left(), band.right()})
        painter.fillRect(QRectF(x, band.top(), 1, band.height()), theme().muted);
}

void paintArea(QPainter& painter, const Scene& scene, const Area& area)
{
    const TimeClip clip(painter, withRuler(scene));
    const QRectF band = bandRect(scene.scale, area.range, scene.rulerHeight, scene.size.height());
    const QColor tint = withAlpha(theme().accent, 40);
    if (area.tracks.empty())
        painter.fillRect(band, tint);
    for (const bool pinned : {true, false}) {
        for (const Row& row : scene.visibleRows(pinned)) {
            if (row.track != nullptr && area.tracks.contains({row.rank->number, row.trackId()}))
                painter.fillRect(QRectF(band.x(), scene.topOf(row), band.width(), row.height) & scene.sectionOf(row),
                                 tint);
        }
    }
    const double middle = std::round(scene.rulerHeight * 0.25); // The times lie in the lower half.
    for (const double x : {band.left(), band.right()})
        painter.fillRect(QRectF(x, middle - 5, 1, scene.size.height()), theme().accent);
    const QRectF seen = band & tracksRect(scene);
    if (seen.isEmpty())
        return;
    painter.fillRect(QRectF(band.left(), middle, band.width(), 1), theme().accent);
    const QString text = durationText(area.range.durationNs());
    QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(text) + 14, scene.rulerHeight / 2.0 - 2);
    box.moveCenter({seen.center().x(), middle});
    paintPill(painter, box, theme().accent, theme().surface, text);
}

void paintLinks(QPainter& painter, const Scene& scene, const SliceLinks& links)
{
    const QRectF tracks = tracksRect(scene);
    const TimeClip clip(painter, tracks);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor color = withAlpha(theme().text, links.arrows.size() > 20 ? 110 : 220);
    // Ends far outside come closer, which keeps the curves cheap to draw.
    const auto anchorOf = [&](const QRectF& rect) {
        return QPointF(std::clamp(rect.left(), tracks.left() - 600, tracks.right() + 600),
                       std::clamp(rect.center().y(), tracks.top() - 300, tracks.bottom() + 300));
    };
    for (const SliceLinks::Arrow& arrow : links.arrows) {
        const std::optional<QRectF> from = scene.rectOf(arrow.from);
        const std::optional<QRectF> to = scene.rectOf(arrow.to);
        if (from && to && from->united(*to).intersects(tracks))
            paintArrow(painter, anchorOf(*from), anchorOf(*to), color);
    }
}

void paintOutline(QPainter& painter, const Scene& scene, SliceRef slice, const QColor& color, double width)
{
    const Rank& rank = *scene.selection.rank(slice.rank);
    const QPen pen(color, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin);
    if (const std::optional<QRectF> rect = scene.rectOf(slice))
        outlineIn(painter, scene, *scene.rows.findOrHeading(rank, slice.id), *rect, pen);
    const Step* step = stepShownBy(rank, slice.id);
    if (step == nullptr)
        return;
    for (const bool pinned : {true, false}) {
        for (const Row& row : scene.visibleRows(pinned)) {
            if (row.kind == Row::Kind::Markers && row.rank == &rank) {
                const QRectF marker = bandRect(scene.scaleOn(rank.number), step->marker,
                                               scene.topOf(row) + Row::kPadding, scene.rows.laneHeight - 1);
                outlineIn(painter, scene, row, marker, pen);
            }
        }
    }
}

QString hoverTextAt(const Scene& scene, QPointF position)
{
    if (const auto index = scene.noteAt(position)) {
        const Note& note = scene.session.annotations().notes()[*index];
        return (qs(note.name) + u'\n' + qs(note.text)).trimmed();
    }
    const Scene::Hit hit = scene.hitAt(position);
    if (hit.row == nullptr)
        return {};
    const Row& row = *hit.row;
    if (position.x() < scene.scale.left)
        return headerHoverText(row);
    if (hit.slice)
        return sliceHoverText(scene, *row.rank, row.rank->trackOf(hit.slice->id), row.rank->slice(hit.slice->id));
    if (hit.range != nullptr)
        return row.overlay->kinds[hit.range->kind].label + u'\n' + durationText(hit.range->range.durationNs());
    if (row.counter != nullptr) {
        const std::size_t next = row.counter->firstFrom(scene.scaleOn(row.rank->number).timeAt(position.x()) + 1);
        if (next > 0)
            return row.title() + u'\n' + counterText(*row.counter, row.counter->samples[next - 1].value);
    }
    return {};
}

void paintHoverCard(QPainter& painter, const Scene& scene, QPointF position, const QString& text)
{
    constexpr int kWidest = 560;
    constexpr int kInset = 8;
    QFont bold = painter.font();
    bold.setWeight(QFont::DemiBold);
    const QFont regular = painter.font();
    QStringList lines = text.split(u'\n').mid(0, 12);
    int width = 0;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QFontMetrics metrics(index == 0 ? bold : regular);
        lines[index] = metrics.elidedText(lines[index], Qt::ElideMiddle, kWidest);
        width = std::max(width, metrics.horizontalAdvance(lines[index]));
    }
    const int line = painter.fontMetrics().height() + 1;
    QRectF box(position + QPointF(14, 18), QSizeF(width + 2 * kInset + 2, lines.size() * line + kInset + 2));
    box.moveLeft(std::max(0.0, std::min(box.left(), scene.size.width() - box.width() - 2)));
    if (box.bottom() > scene.size.height())
        box.moveBottom(position.y() - 10);
    box = QRectF(box.toRect()).translated(0.5, 0.5);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().muted);
    painter.setBrush(theme().surface);
    painter.drawRoundedRect(box, 6, 6);
    for (qsizetype index = 0; index < lines.size(); ++index) {
        painter.setFont(index == 0 ? bold : regular);
        painter.setPen(index == 0 ? theme().text : theme().muted);
        painter.drawText(QRectF(box.left() + kInset, box.top() + kInset / 2.0 + 1 + index * line, box.width(), line),
                         Qt::AlignVCenter, lines[index]);
    }
}

} // namespace stepscope::views
