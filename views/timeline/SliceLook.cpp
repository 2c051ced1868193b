#include "views/timeline/SliceLook.h"

#include "views/session/StepText.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

namespace stepscope::views {
namespace {

/// 0 where the labels decide.
QRgb colorOfKind(TrackKind kind)
{
    switch (kind) {
    case TrackKind::Steps:
        return qRgb(0xb9, 0xcb, 0xec);
    case TrackKind::Compute:
        return colors::kCompute.rgb();
    case TrackKind::Communication:
        return colors::ofRole(Role::Collective).rgb();
    case TrackKind::ExposedCommunication:
        return colors::kCommunication.darker(112).rgb();
    case TrackKind::Idle:
        return colors::kIdle.rgb();
    case TrackKind::Unrecorded:
        return colors::kUnrecorded.rgb();
    default:
        return 0;
    }
}

} // namespace

bool hasNamedSlices(const Track& track)
{
    return !track.isDerived() || track.kind == TrackKind::Scopes || track.kind == TrackKind::Notes;
}

bool showsShares(const Track& track)
{
    return !hasNamedSlices(track) && track.kind != TrackKind::Steps && track.kind != TrackKind::Capture;
}

QString titleOfSlice(const Rank& rank, const Track& track, const Slice& slice)
{
    if (hasNamedSlices(track))
        return qs(rank.name(slice));
    const Step* step = stepShownBy(rank, track.idOf(slice));
    return step != nullptr ? StepText::title(*step) : qs(track.title());
}

QRgb SliceLook::Palette::workOut(LabelId label) const
{
    // By type, so that MindSpore's numbered instances of one operator look alike.
    const Label& named = m_rank->label(label);
    // A stream that waits must not look busy.
    const QColor color = m_colorBy == ColorBy::Role || named.role == Role::Wait
                             ? colors::ofRole(named.role)
                             : colors::ofName(m_rank->text(named.type));
    return m_colors[indexOf(label)] = color.rgb();
}

void SliceLook::reset(ColorBy colorBy)
{
    m_colorBy = colorBy;
    m_colors.clear();
    m_texts.clear();
}

SliceLook::Palette SliceLook::paletteOf(const Rank& rank, const Track& track)
{
    std::vector<QRgb>& known = m_colors[&rank];
    known.resize(rank.labels.size());
    Palette palette;
    palette.m_rank = &rank;
    palette.m_colors = known.data();
    palette.m_colorBy = m_colorBy;
    palette.m_uniform = colorOfKind(track.kind);
    if (m_colorBy == ColorBy::Track && !track.isDerived())
        palette.m_uniform = colors::ofName(track.info.name).rgb();
    return palette;
}

const std::u32string& SliceLook::textOf(const Rank& rank, LabelId label)
{
    constexpr std::size_t kMostTexts = 20'000;
    if (m_texts.size() > kMostTexts)
        m_texts.clear();
    const auto [place, isNew] = m_texts.try_emplace(&rank.label(label));
    if (isNew)
        place->second = shortName(rank.text(rank.label(label).name)).toStdU32String();
    return place->second;
}

} // namespace stepscope::views
