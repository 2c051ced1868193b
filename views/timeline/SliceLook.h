#pragma once

#include "core/model/Rank.h"

#include <QColor>

#include <unordered_map>

namespace stepscope::views {

enum class ColorBy : std::uint8_t { Name, Role, Track };

/// False for the derived tracks whose slices only mark time.
[[nodiscard]] bool hasNamedSlices(const Track& track);
/// Whether it is drawn as the share of each pixel that its slices cover.
[[nodiscard]] bool showsShares(const Track& track);
/// Its full name, or for a derived one a title in the user's language.
[[nodiscard]] QString titleOfSlice(const Rank& rank, const Track& track, const Slice& slice);

/// The colour and the short text of each label, worked out when first drawn.
class SliceLook {
public:
    /// Either one colour for a whole track, or one for each label.
    class Palette {
    public:
        [[nodiscard]] QRgb of(LabelId label) const
        {
            if (m_uniform != 0)
                return m_uniform;
            const QRgb color = m_colors[indexOf(label)];
            return color != 0 ? color : workOut(label);
        }

    private:
        friend class SliceLook;
        [[nodiscard]] QRgb workOut(LabelId label) const;

        const Rank* m_rank = nullptr;
        QRgb* m_colors = nullptr;
        QRgb m_uniform = 0;
        ColorBy m_colorBy = ColorBy::Name;
    };

    /// Also call it when ranks go, since they are known by their addresses.
    void reset(ColorBy colorBy);
    [[nodiscard]] ColorBy colorBy() const { return m_colorBy; }
    /// Valid until reset().
    [[nodiscard]] Palette paletteOf(const Rank& rank, const Track& track);
    /// Valid until the next call.
    [[nodiscard]] const std::u32string& textOf(const Rank& rank, LabelId label);

private:
    ColorBy m_colorBy = ColorBy::Name;
    std::map<const Rank*, std::vector<QRgb>> m_colors;
    std::unordered_map<const Label*, std::u32string> m_texts;
};

} // namespace stepscope::views
