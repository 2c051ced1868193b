#include "views/timeline/Raster.h"

#include <QFontMetrics>
#include <QPainter>

#include <cmath>
#include <cstring>

namespace stepscope::views {

Glyphs::Glyphs(const QFont& font, double pixelRatio) : m_font(font)
{
    m_font.setPixelSize(static_cast<int>(std::lround(QFontInfo(font).pixelSize() * pixelRatio)));
    m_font.setStyleStrategy(QFont::NoSubpixelAntialias);
    m_height = QFontMetrics(m_font).height();
}

const Glyphs::Glyph& Glyphs::of(char32_t character)
{
    Glyph& glyph = character < m_ascii.size() ? m_ascii[character] : m_others[character];
    if (glyph.advance < 0) {
        const QString text = QChar::isPrint(character) ? QString::fromUcs4(&character, 1) : QStringLiteral(" ");
        const QFontMetricsF metrics(m_font);
        glyph.advance = std::max(1, static_cast<int>(std::lround(metrics.horizontalAdvance(text))));
        QImage picture(glyph.advance + 2 * kOverhang, m_height, QImage::Format_ARGB32_Premultiplied);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setFont(m_font);
        painter.drawText(QPointF(kOverhang, std::round(metrics.ascent())), text);
        painter.end();
        glyph.mask = picture.convertToFormat(QImage::Format_Alpha8);
    }
    return glyph;
}

int Glyphs::widthOf(std::u32string_view text, int most)
{
    int width = 0;
    for (std::size_t index = 0; index < text.size() && width <= most; ++index)
        width += of(text[index]).advance;
    return width;
}

Raster::Raster(QImage& image)
    : m_pixels(reinterpret_cast<QRgb*>(image.bits())), m_width(image.width()), m_height(image.height()),
      m_bottom(m_height)
{
}

void Raster::clipTo(int top, int bottom)
{
    m_top = std::max(0, top);
    m_bottom = std::min(m_height, bottom);
}

void Raster::fill(int left, int top, int right, int bottom, QRgb color) const
{
    left = std::max(0, left);
    right = std::min(m_width, right);
    top = std::max(top, m_top);
    if (left >= right || top >= std::min(bottom, m_bottom))
        return;
    // GCC 12 vectorizes neither std::fill nor std::ranges::copy at -O2, so all but one line go through memcpy.
    const std::span<QRgb> first(line(top) + left, line(top) + right);
    std::ranges::fill(first, color);
    repeat(first, left, top + 1, bottom);
}

void Raster::repeat(std::span<const QRgb> pixels, int left, int top, int bottom) const
{
    pixels = pixels.first(std::min<std::size_t>(pixels.size(), std::max(0, m_width - left)));
    for (int y = std::max(top, m_top); y < std::min(bottom, m_bottom); ++y)
        std::memcpy(line(y) + left, pixels.data(), pixels.size_bytes());
}

void Raster::blend(const QImage& mask, int left, int top, QRgb color) const
{
    const int first = std::max(0, -left);
    const int last = std::min(mask.width(), m_width - left);
    const uchar* const shares = mask.constBits();
    const qsizetype stride = mask.bytesPerLine();
    const int bottom = std::min(top + mask.height(), m_bottom);
    for (int y = std::max(top, m_top); y < bottom; ++y) {
        const uchar* from = shares + (y - top) * stride;
        QRgb* to = line(y);
        for (int x = first; x < last; ++x) {
            if (from[x] != 0)
                to[left + x] = mixed(to[left + x], color, from[x] + 1U);
        }
    }
}

int Raster::write(Glyphs& glyphs, std::u32string_view text, int left, int top, int right, int bottom, QRgb color) const
{
    const int y = top + (bottom - top - glyphs.height() + 1) / 2;
    const bool fits = glyphs.widthOf(text, right - left) <= right - left;
    const Glyphs::Glyph& ellipsis = glyphs.of(U'…');
    for (const char32_t character : text) {
        const Glyphs::Glyph& glyph = glyphs.of(character);
        if (!fits && left + glyph.advance + ellipsis.advance > right) {
            blend(ellipsis.mask, left - Glyphs::kOverhang, y, color);
            return right;
        }
        blend(glyph.mask, left - Glyphs::kOverhang, y, color);
        left += glyph.advance;
    }
    return left;
}

} // namespace stepscope::views
