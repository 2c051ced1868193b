#include "core/io/Pickle.h"

#include "core/io/StableHash.h"

#include <bit>

namespace stepscope {

std::optional<double> Pickle::real(PickleValue value) const
{
    if (kind(value) == Kind::Float)
        return std::bit_cast<double>(m_words[indexIn(value)]);
    return integer(value);
}

std::string_view Pickle::text(PickleValue value) const
{
    if (kind(value) != Kind::String)
        return {};
    const char* start = m_text.data() + indexIn(value);
    std::uint32_t length = 0;
    std::memcpy(&length, start, sizeof length);
    return {start + sizeof length, length};
}

PickleValue Pickle::string(std::string_view text) const
{
    const auto known = m_stringsByHash.find(stableHash(text));
    return known != m_stringsByHash.end() && this->text(known->second) == text ? known->second : valueOf(Kind::None, 1);
}

PickleValue Pickle::addInteger(std::uint64_t bits)
{
    const PickleValue small = valueOf(Kind::Integer, bits);
    return integer(small) == static_cast<std::int64_t>(bits) ? small : addWord(Kind::LargeInteger, bits);
}

PickleValue Pickle::addWord(Kind kind, std::uint64_t bits)
{
    m_words.push_back(bits);
    return valueOf(kind, m_words.size() - 1);
}

PickleValue Pickle::addString(std::string_view text)
{
    const PickleValue fresh = valueOf(Kind::String, m_text.size());
    const auto [known, isNew] = m_stringsByHash.try_emplace(stableHash(text), fresh);
    if (!isNew && this->text(known->second) == text)
        return known->second;
    const auto length = static_cast<std::uint32_t>(text.size());
    m_text.append({reinterpret_cast<const char*>(&length), sizeof length});
    m_text.append(text);
    return fresh;
}

PickleValue Pickle::addContainer(Kind kind)
{
    m_containers.push_back({});
    return valueOf(kind, m_containers.size() - 1);
}

void Pickle::addItems(std::size_t list, std::span<const PickleValue> items)
{
    Container& target = m_containers[list];
    if (target.count == 0) {
        // A snapshot is mostly the same few lists of frames, over and over.
        const auto end = static_cast<std::uint32_t>(m_values.size());
        const std::uint64_t hash = stableHash({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
        const std::uint32_t known = m_listsByHash.try_emplace(hash, end).first->second;
        if (items.size() <= end - known && std::equal(items.begin(), items.end(), m_values.data() + known)) {
            target.first = known;
            target.count = static_cast<std::uint32_t>(items.size());
            return;
        }
    }
    append(list, items, 1);
}

std::uint32_t Pickle::sharedKeysOf(std::span<const PickleValue> entries)
{
    constexpr std::size_t kMostRecent = 8;
    const auto known = std::ranges::find_if(m_recentKeys, [&](std::uint32_t container) {
        const std::span<const PickleValue> keys = contentAt(container);
        std::size_t same = 0;
        while (2 * keys.size() == entries.size() && same < keys.size() && keys[same] == entries[2 * same])
            ++same;
        return 2 * same == entries.size();
    });
    if (known != m_recentKeys.end()) {
        std::rotate(m_recentKeys.begin(), known, known + 1);
    } else {
        m_recentKeys.insert(m_recentKeys.begin(), static_cast<std::uint32_t>(indexIn(addContainer(Kind::List))));
        m_recentKeys.resize(std::min(m_recentKeys.size(), kMostRecent));
        append(m_recentKeys.front(), entries, 2);
    }
    return m_recentKeys.front();
}

void Pickle::addEntries(std::size_t dict, std::span<const PickleValue> entries)
{
    std::uint32_t keys = m_containers[dict].keys;
    if (m_containers[dict].count == 0) {
        keys = sharedKeysOf(entries);
    } else {
        if (m_containers[keys].room == 0) { // Others may have them too.
            m_containers.push_back(m_containers[keys]);
            keys = static_cast<std::uint32_t>(m_containers.size() - 1);
        }
        append(keys, entries, 2);
    }
    m_containers[dict].keys = keys;
    append(dict, entries.subspan(1), 2);
}

void Pickle::append(std::size_t container, std::span<const PickleValue> values, std::size_t stride)
{
    Container& target = m_containers[container];
    const auto added = static_cast<std::uint32_t>((values.size() + stride - 1) / stride);
    if (target.count + added > target.room) {
        // Most are filled at once. They get no room of their own, so that their values can be shared.
        const std::size_t end = m_values.size();
        m_values.resize(end + std::size_t{2} * target.count + added);
        std::copy_n(m_values.data() + target.first, target.count, m_values.data() + end);
        target.first = static_cast<std::uint32_t>(end);
        target.room = target.count == 0 ? 0 : 2 * target.count + added;
    }
    PickleValue* const out = m_values.data() + target.first + target.count;
    for (std::size_t index = 0; index < added; ++index)
        out[index] = values[index * stride];
    target.count += added;
}

} // namespace stepscope
