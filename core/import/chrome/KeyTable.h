#pragma once

#include "core/base/Hash.h"
#include "core/import/chrome/RawEvent.h"

#include <bit>
#include <string>

namespace stepscope::chrome {

static_assert(std::endian::native == std::endian::little);

/// Numbers the distinct triples of raw text that one worker meets, so that each is decoded and interned only once.
/// Every part must be readable kReadAheadBytes past its end. Most parts are no longer than that, and are hashed and
/// compared as two words, without a branch on their length.
class KeyTable {
public:
    using Parts = std::array<std::string_view, 3>;
    static constexpr std::uint32_t kUnresolved = 0xffffffff;

    struct Entry {
        std::array<std::uint64_t, 6> heads{};
        std::array<std::uint32_t, 3> sizes{};
        std::uint32_t tag = 0;
        std::size_t start = 0;
        std::uint32_t resolved = kUnresolved; ///< What the collector made of it.
    };

    /// Only the first `Count` parts are read; the others must be empty.
    template <std::size_t Count = 3>
    [[nodiscard]] [[gnu::always_inline]] std::uint32_t intern(const Parts& parts, std::uint32_t tag)
    {
        std::array<std::uint64_t, 6> heads{};
        std::uint64_t mixed = tag;
#pragma GCC unroll 3
        for (std::size_t i = 0; i < Count; ++i) {
            const char* const mask = kMasks.data() + kReadAheadBytes - std::min(parts[i].size(), kReadAheadBytes);
            heads[2 * i] = loadWord(parts[i].data()) & loadWord(mask);
            heads[2 * i + 1] = loadWord(parts[i].data() + 8) & loadWord(mask + 8);
            mixed = std::rotl(mixed + heads[2 * i] * kOddFactor, 29) + heads[2 * i + 1] * kOddFactor;
            if (parts[i].size() > kReadAheadBytes)
                mixed += hashOfTail(parts[i]);
        }
        const auto hash = static_cast<std::uint32_t>((mixed ^ mixed >> 32) * kOddFactor >> 32);
        for (std::size_t probe = hash;; ++probe) {
            Slot& slot = m_slots[probe & m_slotMask];
            if (slot.entry == kUnresolved) [[unlikely]]
                return add(slot, hash, {.heads = heads, .tag = tag}, parts);
            if (slot.hash == hash && holds<Count>(m_entries[slot.entry], heads, parts, tag)) [[likely]]
                return slot.entry;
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

    static constexpr std::uint64_t kOddFactor = 0x9e3779b97f4a7c15;
    static constexpr std::array<char, 2 * kReadAheadBytes> kMasks = [] {
        std::array<char, 2 * kReadAheadBytes> masks{};
        std::fill_n(masks.begin(), kReadAheadBytes, '\xff');
        return masks;
    }();

    static std::uint64_t hashOfTail(std::string_view text)
    {
        const char* const last = text.data() + text.size() - 16;
        std::uint64_t even = mixHash(text.size(), loadWord(last));
        std::uint64_t odd = mixHash(1, loadWord(last + 8));
        for (const char* next = text.data() + 16; next < last; next += 16) {
            even = mixHash(even, loadWord(next));
            odd = mixHash(odd, loadWord(next + 8));
        }
        return even + odd;
    }

    template <std::size_t Count>
    [[nodiscard]] [[gnu::always_inline]] bool holds(const Entry& entry, const std::array<std::uint64_t, 6>& heads,
                                                    const Parts& parts, std::uint32_t tag) const
    {
        std::uint64_t difference = entry.tag ^ tag;
        std::size_t longest = 0;
#pragma GCC unroll 3
        for (std::size_t i = 0; i < parts.size(); ++i) {
            difference |= entry.sizes[i] ^ parts[i].size();
            if (i < Count)
                difference |= (entry.heads[2 * i] ^ heads[2 * i]) | (entry.heads[2 * i + 1] ^ heads[2 * i + 1]);
            longest = std::max(longest, parts[i].size());
        }
        return difference == 0 && (longest <= kReadAheadBytes || hasTails(entry, parts));
    }

    [[nodiscard]] bool hasTails(const Entry& entry, const Parts& parts) const;
    std::uint32_t add(Slot& slot, std::uint32_t hash, Entry entry, const Parts& parts);

    std::vector<Slot> m_slots = std::vector<Slot>(256);
    std::size_t m_slotMask = m_slots.size() - 1;
    std::vector<Entry> m_entries;
    std::string m_text;
};

} // namespace stepscope::chrome
