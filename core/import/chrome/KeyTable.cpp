#include "core/import/chrome/KeyTable.h"

#include <utility>

namespace stepscope::chrome {

KeyTable::Parts KeyTable::partsOf(const Entry& entry) const
{
    const std::string_view text = std::string_view(m_text).substr(entry.start);
    return {text.substr(0, entry.sizes[0]), text.substr(entry.sizes[0], entry.sizes[1]),
            text.substr(entry.sizes[0] + entry.sizes[1], entry.sizes[2])};
}

void KeyTable::trim()
{
    constexpr std::size_t kMostEntries = 1 << 17;
    constexpr std::size_t kMostBytes = 16 << 20;
    if (m_entries.size() > kMostEntries || m_text.size() > kMostBytes)
        *this = {};
}

bool KeyTable::hasTails(const Entry& entry, const Parts& parts) const
{
    const char* stored = m_text.data() + entry.start;
    for (const std::string_view part : parts) {
        if (part.size() > kReadAheadBytes && std::memcmp(stored, part.data(), part.size()) != 0)
            return false;
        stored += part.size();
    }
    return true;
}

std::uint32_t KeyTable::add(Slot& slot, std::uint32_t hash, Entry entry, const Parts& parts)
{
    const auto key = static_cast<std::uint32_t>(m_entries.size());
    slot = {hash, key};
    entry.start = m_text.size();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        entry.sizes[i] = static_cast<std::uint32_t>(parts[i].size());
        m_text += parts[i];
    }
    m_entries.push_back(entry);

    if (m_entries.size() * 4 > m_slots.size()) {
        m_slotMask = m_slots.size() * 2 - 1;
        for (const Slot old : std::exchange(m_slots, std::vector<Slot>(m_slots.size() * 2))) {
            if (old.entry == kUnresolved)
                continue;
            std::size_t probe = old.hash;
            while (m_slots[probe & m_slotMask].entry != kUnresolved)
                ++probe;
            m_slots[probe & m_slotMask] = old;
        }
    }
    return key;
}

} // namespace stepscope::chrome
