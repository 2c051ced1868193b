#pragma once

#include "core/model/Lanes.h"
#include "views/charts/TimeScale.h"
#include "views/session/Overlays.h"
#include "views/timeline/Raster.h"
#include "views/timeline/SliceLook.h"

namespace stepscope::views {

/// Draws strips of slices, ranges and counters in device pixels. Each is made as one line of pixels and copied down,
/// so its cost follows the width and not the event count.
class LanePainter {
public:
    /// A strip's place. The scale is on the rank's clock.
    struct Strip {
        TimeScale scale;
        int top = 0;
        int bottom = 0;
    };

    /// `background` is a line of pixels as wide as the scales. Without glyphs there are no labels.
    LanePainter(Raster& raster, SliceLook& look, Glyphs* glyphs, std::span<const QRgb> background);

    /// Slices outside the highlight are dimmed, where it has any.
    void setHighlight(const Highlight* highlight) { m_highlight = highlight; }

    /// A track that only marks time, such as Idle, fills each pixel from below by its share of that pixel's time.
    void paintLane(const Rank& rank, const Track& track, std::size_t lane, const Strip& strip);
    void paintMarkers(std::span<const Step> steps, const Strip& strip);
    void paintOverlay(const OverlayTrack& overlay, const Strip& strip);
    /// From 0, or the counter's least value, to its greatest.
    void paintCounter(const Counter& counter, const Strip& strip, QRgb color);

private:
    struct Box {
        int left;
        int right;
        std::uint32_t item;
        bool dimmed;
    };

    /// Fills the line between two instants, and gives the pixels.
    std::pair<int, int> place(const TimeScale& scale, TimeRange range, QRgb color, unsigned share);
    [[nodiscard]] bool hasRoomForText(const Strip& strip, int width) const;
    void writeLabel(const Strip& strip, const Box& box, std::u32string_view text);
    void paintInstant(const Strip& strip, int x, QRgb color);
    /// In the colours of the line.
    void paintShares(std::span<const float> shares, const Strip& strip);
    void paintRuns(const Rank& rank, const Track& track, std::size_t lane, const Strip& strip);
    [[nodiscard]] bool dims(const Track& track) const;

    Raster& m_raster;
    SliceLook& m_look;
    Glyphs* m_glyphs;
    std::span<const QRgb> m_background;
    const Highlight* m_highlight = nullptr;
    bool m_dark;
    double m_pixelsPerNs = 1;
    std::vector<QRgb> m_line;
    std::vector<SliceRun> m_runs;
    std::vector<Box> m_boxes;
};

} // namespace stepscope::views
