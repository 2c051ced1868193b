#include "core/import/chrome/Envelope.h"

#include "core/import/vocabulary/TraceFields.h"
#include "core/io/JsonScanner.h"

namespace stepscope::chrome {
namespace {

constexpr std::size_t kLongestKey = 64;
constexpr std::size_t kMostKeys = 256;
constexpr std::size_t kLongestKeptValue = std::size_t{8} << 20;

} // namespace

std::size_t Envelope::feed(std::string_view text)
{
    std::size_t used = 0;
    while (used < text.size() && m_stage != Stage::InEvents && m_stage != Stage::Wrong) {
        const char c = text[used++];
        if (m_stage == Stage::Outside)
            readOutside(c);
        else if (m_stage == Stage::Start)
            readStart(c);
        else if (!isJsonSpace(c) && c != '\0')
            m_stage = Stage::Wrong;
    }
    return used;
}

void Envelope::endEvents()
{
    m_stage = m_isBareArray ? Stage::Closed : Stage::Outside;
}

void Envelope::readStart(char c)
{
    if (c == '[') {
        m_isBareArray = m_sawEvents = true;
        m_stage = Stage::InEvents;
    } else if (c == '{') {
        m_stage = Stage::Outside;
    } else if (!isJsonSpace(c) && c != '\xEF' && c != '\xBB' && c != '\xBF') { // A byte-order mark.
        m_stage = Stage::Wrong;
    }
}

void Envelope::readOutside(char c)
{
    if (m_inString) {
        m_inString = m_afterBackslash || c != '"';
        m_afterBackslash = !m_afterBackslash && c == '\\';
        if (m_inString && !m_inValue && m_key.size() < kLongestKey)
            m_key += c;
    } else if (c == '"') {
        m_inString = true;
    } else if (m_depth == 0 && (c == ',' || c == '}')) {
        m_inValue = false;
        m_kept = nullptr;
        m_key.clear();
        m_stage = c == '}' ? Stage::Closed : m_stage;
    } else if (m_depth == 0 && c == ':') {
        m_inValue = true;
        if (isHeaderKey(m_key))
            m_kept = &(m_values[m_key] = {});
        else if (m_values.size() < kMostKeys)
            m_values.try_emplace(m_key);
        return;
    } else if (m_depth == 0 && c == '[' && m_inValue && m_key == "traceEvents") {
        m_sawEvents = true;
        m_stage = Stage::InEvents;
    } else if (c == '[' || c == '{') {
        ++m_depth;
    } else if ((c == ']' || c == '}') && m_depth > 0) {
        --m_depth;
    }
    if (m_kept != nullptr && m_kept->size() < kLongestKeptValue)
        *m_kept += c;
}

} // namespace stepscope::chrome
