#pragma once

#include <QFont>
#include <QImage>

#include <array>
#include <span>
#include <unordered_map>

namespace stepscope::views {

/// `share` of 256 parts of `over`, on `under`.
[[nodiscard]] constexpr QRgb mixed(QRgb under, QRgb over, unsigned share)
{
    const unsigned rest = 256 - share;
    const QRgb redBlue = ((under & 0xff00ffU) * rest + (over & 0xff00ffU) * share) >> 8U & 0xff00ffU;
    const QRgb green = ((under & 0xff00U) * rest + (over & 0xff00U) * share) >> 8U & 0xff00U;
    return 0xff000000U | redBlue | green;
}

/// The characters of one font as coverage masks. Thousands of labels change with each frame, and laying out each
/// with Qt would take most of it; the price is that there is no kerning or shaping.
class Glyphs {
public:
    struct Glyph {
        QImage mask; ///< Its left edge lies kOverhang before the pen.
        int advance = -1;
    };
    static constexpr int kOverhang = 2;

    Glyphs(const QFont& font, double pixelRatio);

    [[nodiscard]] const Glyph& of(char32_t character);
    [[nodiscard]] int height() const { return m_height; }
    /// Stops counting once past `most`.
    [[nodiscard]] int widthOf(std::u32string_view text, int most);

private:
    QFont m_font;
    int m_height;
    std::array<Glyph, 128> m_ascii;
    std::unordered_map<char32_t, Glyph> m_others;
};

/// Writes straight into an RGB32 image, in device pixels, between two heights.
class Raster {
public:
    explicit Raster(QImage& image);

    void clipTo(int top, int bottom);
    [[nodiscard]] int top() const { return m_top; }
    [[nodiscard]] int bottom() const { return m_bottom; }
    [[nodiscard]] int width() const { return m_width; }
    /// `y` must lie within the clip.
    [[nodiscard]] QRgb* line(int y) const { return m_pixels + static_cast<std::ptrdiff_t>(y) * m_width; }

    void fill(int left, int top, int right, int bottom, QRgb color) const;
    /// Copies one line of pixels to each height from `top` to before `bottom`.
    void repeat(std::span<const QRgb> pixels, int left, int top, int bottom) const;
    /// Centred between `top` and `bottom`, and ending in an ellipsis where it would pass `right`. Gives its end.
    int write(Glyphs& glyphs, std::u32string_view text, int left, int top, int right, int bottom, QRgb color) const;

private:
    void blend(const QImage& mask, int left, int top, QRgb color) const;

    QRgb* m_pixels;
    int m_width;
    int m_height;
    int m_top = 0;
    int m_bottom;
};

} // namespace stepscope::views
