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

void Pickle::append(PickleValue container, std::span<const PickleValue> values)
{
    Container& target = m_containers[indexIn(container)];
    const auto added = static_cast<std::uint32_t>(values.size());
    const auto end = static_cast<std::uint32_t>(m_values.size());
    if (target.count == 0) {
        target.first = end;
        target.count = added;
        if (kind(container) == Kind::List) {
            // A snapshot is mostly the same few lists of frames, over and over.
            const std::uint64_t hash = stableHash({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
            const std::uint32_t known = m_listsByHash.try_emplace(hash, end).first->second;
            if (added <= end - known && std::equal(values.begin(), values.end(), m_values.data() + known)) {
                target.first = known;
                return;
            }
        }
        m_values.append(values);
        return;
    }
    if (target.count + added > target.room) {
        target.room = 2 * target.count + added;
        m_values.resize(std::size_t{end} + target.room);
        std::copy_n(m_values.data() + target.first, target.count, m_values.data() + end);
        target.first = end;
    }
    std::ranges::copy(values, m_values.data() + target.first + target.count);
    target.count += added;
}

} // namespace stepscope
