#include "core/import/chrome/Problems.h"

#include "core/base/Limits.h"

namespace stepscope::chrome {
namespace {

std::pair<std::string_view, Message> describe(Problem problem, std::int64_t at)
{
    switch (problem) {
    case Problem::BadEscape:
        return {"bad-escape", msg("A backslash that starts no escape is kept as text (first near byte %1).", at)};
    case Problem::ControlCharacter:
        return {"control-character",
                msg("A string holds a raw control character, which is kept (first near byte %1).", at)};
    case Problem::NotUtf8:
        return {
            "not-utf8",
            msg("Bytes that are not UTF-8 become U+FFFD (first near byte %1). If the file has another encoding, name it with --encoding.",
                at)};
    case Problem::NotANumber:
        return {"not-a-number", msg("NaN or an infinity is kept as text (first near byte %1).", at)};
    case Problem::BrokenSyntax:
        return {"event-recovered", msg("An event is not valid JSON, and was recovered (first at byte %1).", at)};
    case Problem::Unreadable:
        return {"event-skipped",
                msg("Text that is no readable event, or nests deeper than %1 levels, is skipped (first at byte %2).",
                    limits::kJsonDepth, at)};
    case Problem::CutShort:
        return {"cut-short", msg("The file is cut short in the event at byte %1. The events before it are kept.", at)};
    case Problem::Separator:
        return {"stray-comma", msg("A comma is missing or left over after an event (first at byte %1).", at)};
    case Problem::NoPhase:
        return {"no-phase", msg("An event is empty or has no \"ph\", and is skipped (first at byte %1).", at)};
    case Problem::OtherPhase:
        return {"other-phase",
                msg("Events of a phase that Stepscope does not show are skipped (first at byte %1).", at)};
    case Problem::NoTime:
        return {
            "bad-time",
            msg("An event's \"ts\" or \"dur\" is missing, no number, or beyond 146 years, and the event is skipped (first at byte %1).",
                at)};
    case Problem::RoundedTime:
        return {
            "rounded-timestamps",
            msg("An event's \"ts\" has lost its last digits to scientific notation, so the event is not where it happened (first at byte %1).",
                at)};
    case Problem::NoDuration:
        return {"no-duration", msg("A slice has no \"dur\", which is taken as 0 (first at byte %1).", at)};
    case Problem::NegativeDuration:
        return {"negative-duration", msg("A negative duration is taken as 0 (first at byte %1).", at)};
    default:
        return {"no-counter-value",
                msg("A counter event holds no finite number, and is skipped (first at byte %1).", at)};
    }
}

} // namespace

void Problems::add(Problem problem, std::int64_t offset)
{
    Tally& tally = m_tallies[static_cast<std::size_t>(problem)];
    if (tally.count++ == 0)
        tally.firstOffset = offset;
}

void Problems::add(const Problems& later)
{
    for (std::size_t i = 0; i < m_tallies.size(); ++i) {
        if (m_tallies[i].count == 0)
            m_tallies[i] = later.m_tallies[i];
        else
            m_tallies[i].count += later.m_tallies[i].count;
    }
}

void Problems::report(Diagnostics& diagnostics, const std::filesystem::path& file) const
{
    for (std::size_t i = 0; i < m_tallies.size(); ++i) {
        if (m_tallies[i].count != 0) {
            auto [code, message] = describe(static_cast<Problem>(i), m_tallies[i].firstOffset);
            diagnostics.warn(code, file, std::move(message), m_tallies[i].count);
        }
    }
}

} // namespace stepscope::chrome
