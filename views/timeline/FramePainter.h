#pragma once

#include "views/timeline/LanePainter.h"
#include "views/timeline/Scene.h"

namespace stepscope::views {

/// Paints the ruler, the headers and the tracks of a scene into an image, which the widget keeps until one changes.
class FramePainter {
public:
    [[nodiscard]] SliceLook& look() { return m_look; }
    [[nodiscard]] const SliceLook& look() const { return m_look; }
    [[nodiscard]] const QImage& image() const { return m_image; }

    void paint(const Scene& scene, const QFont& font, double pixelRatio);

private:
    class Pass;

    void prepare(QSize size, const QFont& font, double pixelRatio);

    QImage m_image;
    SliceLook m_look;
    QFont m_font;
    std::optional<Glyphs> m_small;
    std::optional<Glyphs> m_bold;
};

/// A counter's value, with its unit.
[[nodiscard]] QString counterText(const Counter& counter, double value);

} // namespace stepscope::views
