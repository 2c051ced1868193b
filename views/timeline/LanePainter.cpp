#include "views/timeline/LanePainter.h"

#include "views/session/StepText.h"
#include "views/timeline/Shares.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <bit>
#include <cmath>

namespace stepscope::views {
namespace {

constexpr QRgb kInk = qRgb(0x14, 0x18, 0x22);
constexpr unsigned kFullShare = 256;
constexpr unsigned kDimmedShare = 60;

/// A power of two, so that runs keep their edges while the zoom changes a little.
TimeNs bucketFor(const TimeScale& scale)
{
    const auto pixelNs = static_cast<std::uint64_t>(std::max<TimeNs>(1, roundToInteger(scale.nsPerPixel() * 2)));
    return static_cast<TimeNs>(std::bit_floor(pixelNs));
}

std::u32string labelOfStep(const Step& step, TimeRange shown)
{
    return (StepText::title(step) + QStringLiteral(" · ") + durationText(shown.durationNs())).toStdU32String();
}

/// Merged slices are paler where there is time between them, and never too pale to see.
unsigned shareOfRun(const SliceRun& run)
{
    constexpr float kPalest = 130;
    if (run.count == 1 || run.endNs == run.startNs)
        return kFullShare;
    const float busy = std::min(1.0F, run.busyNs / static_cast<float>(run.endNs - run.startNs));
    return static_cast<unsigned>(kPalest + (kFullShare - kPalest) * busy);
}

} // namespace

LanePainter::LanePainter(Raster& raster, SliceLook& look, Glyphs* glyphs, std::span<const QRgb> background)
    : m_raster(raster), m_look(look), m_glyphs(glyphs), m_background(background), m_dark(theme().dark)
{
}

std::pair<int, int> LanePainter::place(const TimeScale& scale, TimeRange range, QRgb color, unsigned share)
{
    const int width = static_cast<int>(m_line.size());
    const auto pixelOf = [&](TimeNs timeNs) {
        const TimeNs inside = std::clamp(timeNs, scale.view.startNs, scale.view.endNs) - scale.view.startNs;
        return static_cast<int>(static_cast<double>(inside) * m_pixelsPerNs);
    };
    const int left = std::min(width - 1, pixelOf(range.startNs));
    const int right = std::clamp(pixelOf(range.endNs), left + 1, width);
    const QRgb fill = mixed(m_background[left], color, share);
    if (right - left < 3) {
        // A sliver of a light fill would vanish on white.
        m_line[left] = m_line[right - 1] = m_dark ? fill : mixed(fill, kInk, share / 12);
    } else {
        std::fill(m_line.begin() + left, m_line.begin() + right, fill);
        if (range.endNs <= scale.view.endNs)
            m_line[right - 1] = mixed(fill, m_dark ? kInk : m_background[left], 170);
    }
    return {left, right};
}

bool LanePainter::hasRoomForText(const Strip& strip, int width) const
{
    return m_glyphs != nullptr && width >= m_glyphs->height() * 2 && strip.bottom - strip.top >= m_glyphs->height() - 2;
}

void LanePainter::writeLabel(const Strip& strip, const Box& box, std::u32string_view text)
{
    const int origin = static_cast<int>(strip.scale.left);
    const int inset = m_glyphs->height() / 4;
    const QRgb color = box.dimmed ? mixed(m_background[box.left], theme().muted.rgb(), 170) : kInk;
    m_raster.write(*m_glyphs, text, origin + box.left + inset, strip.top, origin + box.right - inset, strip.bottom,
                   color);
}

void LanePainter::paintInstant(const Strip& strip, int x, QRgb color)
{
    const int origin = static_cast<int>(strip.scale.left);
    const int size = (strip.bottom - strip.top) / 4;
    for (int line = 0; line < size; ++line) {
        m_raster.fill(origin + std::max(0, x - size + line + 1), strip.top + line, origin + x + size - line,
                      strip.top + line + 1, color);
    }
}

void LanePainter::paintShares(std::span<const float> shares, const Strip& strip)
{
    const int origin = static_cast<int>(strip.scale.left);
    const int width =
        std::min({static_cast<int>(shares.size()), static_cast<int>(m_line.size()), m_raster.width() - origin});
    const auto height = static_cast<float>(strip.bottom - strip.top);
    for (int y = std::max(strip.top, m_raster.top()); y < std::min(strip.bottom, m_raster.bottom()); ++y) {
        QRgb* const pixels = m_raster.line(y) + origin;
        const auto below = static_cast<float>(strip.bottom - 1 - y);
        for (int x = 0; x < width; ++x) {
            // The top of a column is as faint as it is thin.
            if (const float filled = shares[x] * height - below; filled > 0)
                pixels[x] = filled > 0.99F ? m_line[x]
                                           : mixed(pixels[x], m_line[x], static_cast<unsigned>(filled * kFullShare));
        }
    }
}

bool LanePainter::dims(const Track& track) const
{
    return m_highlight != nullptr && !m_highlight->slices.empty() && track.kind != TrackKind::Steps;
}

void LanePainter::paintLane(const Rank& rank, const Track& track, std::size_t lane, const Strip& strip)
{
    const SliceSet* members = dims(track) ? m_highlight->slicesOf(rank.number) : nullptr;
    const bool hasMembers = members != nullptr && !members->idsOn(track).empty();
    // A highlighted slice must show, however short it is.
    if (!showsShares(track) || hasMembers) {
        paintRuns(rank, track, lane, strip);
        return;
    }
    const QRgb color = m_look.paletteOf(rank, track).of(track.slices.front().label);
    m_line.assign(m_background.size(), dims(track) ? mixed(m_background.front(), color, kDimmedShare) : color);
    paintShares(sharesOf(track, strip.scale), strip);
}

void LanePainter::paintRuns(const Rank& rank, const Track& track, std::size_t lane, const Strip& strip)
{
    visibleRuns(track, lane, strip.scale.view, bucketFor(strip.scale), m_runs);
    if (m_runs.empty())
        return;
    const bool isDimming = dims(track);
    const SliceSet* members = isDimming ? m_highlight->slicesOf(rank.number) : nullptr;
    std::size_t slot = 0;
    if (members != nullptr) {
        const std::span<const std::uint32_t> indexes = laneSlices(track, lane);
        const auto startOf = [&](std::uint32_t index) { return track.slices[index].startNs; };
        slot = std::ranges::lower_bound(indexes, m_runs.front().startNs, {}, startOf) - indexes.begin();
    }
    const SliceLook::Palette palette = m_look.paletteOf(rank, track);
    const bool hasLabels = hasNamedSlices(track) || track.kind == TrackKind::Steps;
    m_pixelsPerNs = 1 / strip.scale.nsPerPixel();
    m_line.assign(m_background.begin(), m_background.end());
    m_boxes.clear();
    int litUntil = 0;
    for (std::uint32_t index = 0; index < m_runs.size(); ++index) {
        const SliceRun& run = m_runs[index];
        const bool dimmed = isDimming && (members == nullptr || !members->anyIn(track, lane, slot, run.count));
        slot += run.count;
        // A dimmed neighbour must not cover a match that is one pixel wide.
        const QRgb lit = m_line[std::max(0, litUntil - 1)];
        const unsigned share = dimmed ? kDimmedShare : isDimming ? kFullShare : shareOfRun(run);
        const auto [left, right] = place(strip.scale, {run.startNs, run.endNs}, palette.of(run.label), share);
        if (!dimmed)
            litUntil = right;
        else if (left < litUntil)
            m_line[litUntil - 1] = lit;
        const bool isPoint = run.count == 1 && run.startNs == run.endNs && !dimmed;
        if (hasLabels && (isPoint || hasRoomForText(strip, right - left)))
            m_boxes.push_back({left, right, index, dimmed});
    }
    m_raster.repeat(m_line, static_cast<int>(strip.scale.left), strip.top, strip.bottom);

    for (const Box& box : m_boxes) {
        const SliceRun& run = m_runs[box.item];
        if (run.startNs == run.endNs)
            paintInstant(strip, box.left, m_line[box.left]);
        else if (const Step* step = track.kind == TrackKind::Steps ? rank.stepAt(run.startNs) : nullptr)
            writeLabel(strip, box, labelOfStep(*step, step->range));
        else
            writeLabel(strip, box, m_look.textOf(rank, run.label));
    }
}

void LanePainter::paintMarkers(std::span<const Step> steps, const Strip& strip)
{
    const TimeScale& scale = strip.scale;
    m_pixelsPerNs = 1 / scale.nsPerPixel();
    m_line.assign(m_background.begin(), m_background.end());
    m_boxes.clear();
    const auto firstEndingAfter = [&](auto from, TimeNs timeNs) {
        return std::partition_point(from, steps.end(), [&](const Step& step) { return step.marker.endNs <= timeNs; });
    };
    for (auto next = firstEndingAfter(steps.begin(), scale.view.startNs);
         next != steps.end() && next->marker.startNs < scale.view.endNs;) {
        const auto [left, right] = place(scale, next->marker, colors::ofRole(Role::Annotation).rgb(), kFullShare);
        if (hasRoomForText(strip, right - left))
            m_boxes.push_back({left, right, static_cast<std::uint32_t>(next - steps.begin()), false});
        next = firstEndingAfter(next + 1, scale.timeAt(scale.left + right));
    }
    m_raster.repeat(m_line, static_cast<int>(scale.left), strip.top, strip.bottom);
    for (const Box& box : m_boxes)
        writeLabel(strip, box, labelOfStep(steps[box.item], steps[box.item].marker));
}

void LanePainter::paintOverlay(const OverlayTrack& overlay, const Strip& strip)
{
    const TimeScale& scale = strip.scale;
    const std::vector<float> shares = sharesOf(overlay, scale);
    m_line.assign(m_background.begin(), m_background.end());
    m_boxes.clear();
    const OverlayTrack::Range* previous = nullptr;
    for (int x = 0; x < std::min(std::ssize(shares), std::ssize(m_line)); ++x) {
        if (shares[x] <= 0)
            continue;
        // Of several ranges, the one in the middle of their time gives the pixel its colour.
        const TimeNs middleNs = overlay.coveredUntilNs(scale.timeAt(scale.left + x)) +
                                static_cast<TimeNs>(shares[x] * scale.nsPerPixel() / 2);
        const auto& range = std::ranges::upper_bound(overlay.ranges, middleNs, {}, &OverlayTrack::Range::earlierNs)[-1];
        m_line[x] = overlay.kinds[range.kind].color.rgb();
        if (std::exchange(previous, &range) != &range)
            m_boxes.push_back({x, x, range.kind, false});
        m_boxes.back().right = x + 1;
    }
    paintShares(shares, strip);
    std::erase_if(m_boxes, [&](const Box& box) { return !hasRoomForText(strip, box.right - box.left); });
    for (const Box& box : m_boxes)
        writeLabel(strip, box, overlay.kinds[box.item].label.toStdU32String());
}

void LanePainter::paintCounter(const Counter& counter, const Strip& strip, QRgb color)
{
    const ValueRange all = counter.extremesOf(0, counter.samples.size());
    // Halves, so that the difference of any two finite values is finite.
    const double low = std::min(0.0, all.minimum) / 2;
    const double span = std::max(0.0, all.maximum) / 2 - low;
    const auto yOf = [&](double value) {
        const double share = span > 0 ? (value / 2 - low) / span : 0;
        return strip.bottom - 1 - static_cast<int>(share * (strip.bottom - strip.top - 1));
    };
    const int origin = static_cast<int>(strip.scale.left);
    const int width = std::min(static_cast<int>(m_background.size()), m_raster.width() - origin);
    const int bottom = std::min(strip.bottom, m_raster.bottom());
    std::size_t next = counter.firstFrom(strip.scale.view.startNs);
    for (int x = 0; x < width; ++x) {
        const std::size_t held = std::max<std::size_t>(next, 1) - 1;
        const TimeNs endNs = strip.scale.timeAt(origin + x + 1);
        if (next < counter.samples.size() && counter.samples[next].timeNs < endNs)
            next = counter.firstFrom(endNs);
        if (next == 0)
            continue;
        const double value = counter.samples[held].value;
        const ValueRange range = next == held + 1 ? ValueRange{value, value} : counter.extremesOf(held, next);
        const int lineEnd = yOf(range.minimum);
        const QRgb area = mixed(m_background[x], color, 70);
        for (int y = std::max(yOf(range.maximum), m_raster.top()); y < bottom; ++y)
            m_raster.line(y)[origin + x] = y <= lineEnd ? color : area;
    }
}

} // namespace stepscope::views
