#pragma once

#include "core/base/Hash.h"
#include "core/import/chrome/RawEvent.h"

#include <bit>
#include <string>

namespace stepscope::chrome {

static_assert(std::endian::native == std::endian::little);

/// Numbers the distinct triples of raw text that one worker meets, so that each is decoded and interned only once.
/// Every part must be readable a word past its end.
class KeyTable {
public:
    using Parts = std::array<std::string_view, 3>;
    static constexpr std::uint32_t kUnresolved = 0xffffffff;

    struct Entry {
        std::size_t start = 0;
        std::array<std::uint32_t, 3> sizes{};
        std::uint32_t tag = 0;
        std::uint32_t resolved = kUnresolved; ///< What the collector made of it.
    };

    [[nodiscard]] std::uint32_t intern(const Parts& parts, std::uint32_t tag)
    {
        if (m_last < m_entries.size() && holds(m_entries[m_last], parts, tag))
            return m_last;
        const auto hash = static_cast<std::uint32_t>(hashText(hashText(hashText(tag, parts[0]), parts[1]), parts[2]));
        for (std::size_t place = hash;; ++place) {
            Slot& slot = m_slots[place & (m_slots.size() - 1)];
            if (slot.entry == kUnresolved)
                return m_last = add(slot, hash, parts, tag);
            if (slot.hash == hash && holds(m_entries[slot.entry], parts, tag))
                return m_last = slot.entry;
        }
    }

    [[nodiscard]] Entry& operator[](std::uint32_t key) { return m_entries[key]; }
    [[nodiscard]] Parts partsOf(const Entry& entry) const;
    /// Forgets everything once it is large: where few texts repeat, the table only wastes memory.
    void trim();

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t entry = kUnresolved;
    };

    /// The first `size` bytes of a word, for a size below 8.
    static std::uint64_t shortWord(const char* text, std::size_t size)
    {
        return loadWord(text) & ((std::uint64_t{1} << (8 * size)) - 1);
    }

    static std::uint64_t hashText(std::uint64_t hash, std::string_view text)
    {
        std::uint64_t other = text.size();
        std::size_t i = 0;
        for (; i + 16 <= text.size(); i += 16) {
            hash = mixHash(hash, loadWord(&text[i]));
            other = mixHash(other, loadWord(&text[i + 8]));
        }
        if (text.size() < 8)
            return mixHash(hash + other, shortWord(text.data(), text.size()));
        const std::size_t last = text.size() - 8;
        return mixHash(mixHash(hash, loadWord(&text[std::min(i, last)])) + other, loadWord(&text[last]));
    }

    static bool isSame(const char* stored, std::string_view text)
    {
        const std::size_t size = text.size();
        if (size < 8)
            return shortWord(stored, size) == shortWord(text.data(), size);
        if (size <= 16)
            return loadWord(stored) == loadWord(text.data()) &&
                   loadWord(stored + size - 8) == loadWord(&text[size - 8]);
        return std::memcmp(stored, text.data(), size) == 0;
    }

    [[nodiscard]] bool holds(const Entry& entry, const Parts& parts, std::uint32_t tag) const
    {
        const char* const stored = m_text.data() + entry.start;
        return entry.sizes[0] == parts[0].size() && entry.sizes[1] == parts[1].size() &&
               entry.sizes[2] == parts[2].size() && entry.tag == tag && isSame(stored, parts[0]) &&
               isSame(stored + entry.sizes[0], parts[1]) && isSame(stored + entry.sizes[0] + entry.sizes[1], parts[2]);
    }

    std::uint32_t add(Slot& slot, std::uint32_t hash, const Parts& parts, std::uint32_t tag);

    std::vector<Slot> m_slots = std::vector<Slot>(256);
    std::vector<Entry> m_entries;
    std::string m_text;
    std::uint32_t m_last = 0;
};

} // namespace stepscope::chrome
