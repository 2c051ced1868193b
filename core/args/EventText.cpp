#include "core/args/EventText.h"

#include "core/io/JsonScanner.h"

#include <algorithm>
#include <cstring>

namespace stepscope {
namespace {

bool isEventKey(std::string_view key)
{
    constexpr std::string_view kKeys[] = {"ph", "name", "cat", "pid",  "tid",     "ts",       "dur",
                                          "id", "id2",  "bp",  "args", "x-label", "x-detail", "x-link"};
    return std::ranges::find(kKeys, key) != std::end(kKeys);
}

} // namespace

std::optional<std::string> strictArguments(const char* start, const char* end, bool isEndOfFile)
{
    std::string json;
    return appendStrictArguments(json, start, end, isEndOfFile) ? std::optional(std::move(json)) : std::nullopt;
}

bool appendStrictArguments(std::string& json, const char* start, const char* end, bool isEndOfFile)
{
    const std::size_t sizeBefore = json.size();
    Token value;
    JsonScanner scanner(start, end);
    if (scanner.peek() != '{')
        return false;
    if (scanner.value(value, &json) && (scanner.peek() == ',' || scanner.peek() == '}'))
        return true;
    json.resize(sizeBefore);
    const char* const nextEvent = findEventStart(start, end);
    if (!isEndOfFile && (scanner.starved() || nextEvent == nullptr))
        return false;
    if (JsonScanner(start, nextEvent != nullptr ? nextEvent : end, true).value(value, &json))
        return true;
    json.resize(sizeBefore);
    return false;
}

const char* findEventStart(const char* from, const char* end)
{
    constexpr std::ptrdiff_t kLookAhead = 128;
    for (const char* brace = from; end - brace > 1;) {
        brace = static_cast<const char*>(std::memchr(brace + 1, '{', static_cast<std::size_t>(end - brace - 1)));
        if (brace == nullptr)
            break;
        const char* before = brace - 1;
        while (before != from && isJsonSpace(*before))
            --before;
        if (*before == ':' || *before == '[')
            continue;
        JsonScanner ahead(brace + 1, brace + std::min(kLookAhead, end - brace));
        if (Token key; ahead.peek() == '"' && ahead.value(key) && ahead.take(':') && isEventKey(key.raw))
            return brace;
    }
    return nullptr;
}

} // namespace stepscope
