#include "core/model/Args.h"

#include <array>

namespace stepscope {

std::size_t ArgsStore::addKeys(std::vector<std::string> keys)
{
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (sources[i].kind == ArgsSource::Kind::Cells && sources[i].keys == keys)
            return i;
    }
    sources.push_back({.kind = ArgsSource::Kind::Cells, .keys = std::move(keys)});
    return sources.size() - 1;
}

// Each cell is its length, in groups of 7 bits, and then its bytes.
ArgsRef ArgsStore::addCells(std::size_t source, std::span<const std::string_view> cells)
{
    const ArgsRef result = argsAt(source, bytes.size());
    const std::size_t count = sources[source].keys.size();
    constexpr std::size_t kLongestLength = 10;
    std::size_t mostBytes = bytes.size() + count * kLongestLength;
    for (const std::string_view cell : cells)
        mostBytes += cell.size();
    bytes.reserve(mostBytes);
    char* out = bytes.end();
    for (std::size_t i = 0; i < count; ++i) {
        const std::string_view cell = i < cells.size() ? cells[i] : std::string_view();
        std::size_t length = cell.size();
        for (; length >= 0x80; length >>= 7)
            *out++ = static_cast<char>(length | 0x80);
        *out++ = static_cast<char>(length);
        out = std::copy(cell.begin(), cell.end(), out);
    }
    bytes.resize(static_cast<std::size_t>(out - bytes.data()));
    return result;
}

ArgsRef ArgsStore::merged(ArgsRef first, ArgsRef second)
{
    if (first == ArgsRef::None || second == ArgsRef::None)
        return first == ArgsRef::None ? second : first;
    const auto index = static_cast<std::size_t>(std::ranges::find(sources, ArgsSource::Kind::Pair, &ArgsSource::kind) -
                                                sources.begin());
    if (index == sources.size())
        sources.push_back({.kind = ArgsSource::Kind::Pair});
    const ArgsRef result = argsAt(index, bytes.size());
    const std::array pair{first, second};
    bytes.append({reinterpret_cast<const char*>(pair.data()), sizeof pair});
    return result;
}

} // namespace stepscope
