#include "core/import/chrome/LayoutMatcher.h"

#include "core/base/Text.h"

#include <algorithm>
#include <bit>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace stepscope::chrome {
namespace {

constexpr std::size_t kMostNodes = 4096;
constexpr std::size_t kMostSiblings = 24;

// SSE2 is part of every x86-64 processor. Others get plain loops.
#ifdef __SSE2__

__m128i loadBlock(const char* text)
{
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
}

std::uint32_t bitsWhere(__m128i condition)
{
    return static_cast<std::uint32_t>(_mm_movemask_epi8(condition));
}

[[gnu::always_inline]] inline bool startsWithLiteral(const char* text, const char* literal, std::uint32_t mask)
{
    const std::uint32_t same = bitsWhere(_mm_cmpeq_epi8(loadBlock(text), loadBlock(literal))) |
                               bitsWhere(_mm_cmpeq_epi8(loadBlock(text + 16), loadBlock(literal + 16))) << 16;
    return (same & mask) == mask;
}

/// The first quote, backslash, control character or byte beyond ASCII.
[[gnu::always_inline]] inline const char* findSpecial(const char* text)
{
    const auto specialIn = [](__m128i block) {
        return bitsWhere(_mm_or_si128(
            _mm_or_si128(_mm_cmpeq_epi8(block, _mm_set1_epi8('"')), _mm_cmpeq_epi8(block, _mm_set1_epi8('\\'))),
            _mm_cmplt_epi8(block, _mm_set1_epi8(' '))));
    };
    for (;; text += 32) {
        if (const std::uint32_t bits = specialIn(loadBlock(text)) | specialIn(loadBlock(text + 16)) << 16; bits != 0)
            return text + std::countr_zero(bits);
    }
}

/// Past up to 32 digits and points.
[[gnu::always_inline]] inline const char* skipDigits(const char* text)
{
    const auto digitsIn = [](__m128i block) {
        const __m128i inRange =
            _mm_cmplt_epi8(_mm_add_epi8(block, _mm_set1_epi8(0x80 - '.')), _mm_set1_epi8(-0x80 + 12));
        return bitsWhere(_mm_andnot_si128(_mm_cmpeq_epi8(block, _mm_set1_epi8('/')), inRange));
    };
    const std::uint32_t first = digitsIn(loadBlock(text));
    if (first != 0xffff)
        return text + std::countr_one(first);
    return text + 16 + std::countr_one(digitsIn(loadBlock(text + 16)));
}

#else

[[gnu::always_inline]] inline bool startsWithLiteral(const char* text, const char* literal, std::uint32_t mask)
{
    return std::memcmp(text, literal, static_cast<std::size_t>(std::popcount(mask))) == 0;
}

[[gnu::always_inline]] inline const char* findSpecial(const char* text)
{
    while (static_cast<signed char>(*text) >= ' ' && *text != '"' && *text != '\\')
        ++text;
    return text;
}

[[gnu::always_inline]] inline const char* skipDigits(const char* text)
{
    return text;
}

#endif

/// The closing quote of a faultless string that has `special` in it, or null. The padding ends the search.
[[gnu::noinline]] const char* endOfSpecialString(const char* special)
{
    for (; *special != '"'; special = findSpecial(special)) {
        if (special[0] == '\\' && special[1] == 'r' && special[2] == '\\' &&
            special[3] == 'n') { // Ascend's call stacks.
            special += 4;
            continue;
        }
        const bool isBeyondAscii = static_cast<signed char>(*special) < 0;
        const std::size_t length = *special == '\\' ? escapeLength({special, 6})
                                   : isBeyondAscii  ? utf8SequenceLength({special, 4})
                                                    : 0;
        if (length == 0)
            return nullptr;
        special += length;
    }
    return special;
}

[[gnu::always_inline]] inline const char* endOfString(const char* text)
{
    text = findSpecial(text);
    return *text == '"' ? text : endOfSpecialString(text);
}

[[gnu::always_inline]] inline const char* endOfNumber(const char* text)
{
    if (!isDigit(*text) && *text != '-')
        return nullptr;
    text = skipDigits(text + 1);
    while (*text != ',' && isNumberCharacter(*text))
        ++text;
    return text;
}

/// Hides from the compiler that `value` is known to equal something that took longer to compute.
[[gnu::always_inline]] inline std::size_t asPredicted(std::size_t value)
{
#ifdef __GNUC__
    asm volatile("" : "+r"(value));
#endif
    return value;
}

/// Of an array, an object or a word.
[[gnu::noinline]] const char* endOfOther(const char* text, const char* end)
{
    if (*text == '[') { // Most arrays are a few dimensions.
        for (const char* next = text + 1; (next = endOfNumber(next)) != nullptr; next += next[1] == ' ' ? 2 : 1) {
            if (*next == ']')
                return next + 1;
            if (*next != ',')
                break;
        }
    }
    // Nesting counts from the event, so anything near the limit is left to the scanner.
    constexpr std::ptrdiff_t kShallowBytes = 500;
    JsonScanner scanner(text, end);
    Token value;
    if (isJsonSpace(*text) || !scanner.value(value) || value.kind != Token::Kind::Other || scanner.repairs() != 0)
        return nullptr;
    const auto opens = [](char c) { return c == '[' || c == '{'; };
    const bool isShallow =
        std::ssize(value.raw) < kShallowBytes || std::ranges::count_if(value.raw, opens) < kShallowBytes / 2;
    return isShallow ? scanner.position() : nullptr;
}

} // namespace

const char* LayoutMatcher::match(const char* start, const char* end, RawEvent& event)
{
    Node* const nodes = m_nodes.data();
    RawEvent::Argument* argument = event.arguments.data();
    std::uint32_t present = 0;
    const char* args = nullptr;
    const char* text = start;
    for (std::uint16_t index = nodes[0].child; index != 0;) {
        Node& node = nodes[index];
        index = node.sibling;
        if (!startsWithLiteral(text, node.literal.data(), node.mask))
            continue;
        const char* const value = text + node.length;
        const char* valueEnd = value;
        if (node.then == Then::String)
            valueEnd = endOfString(value);
        else if (node.then == Then::Number)
            valueEnd = endOfNumber(value);
        else if (node.then == Then::Other)
            valueEnd = endOfOther(value, end);
        if (valueEnd == nullptr)
            continue;

        args = node.argsAfter != 0 ? text + node.argsAfter - 1 : args;
        if (node.then == Then::NextEvent) {
            event.present = present;
            event.args = args;
            event.argumentCount = static_cast<std::size_t>(argument - event.arguments.data());
            return value - 1;
        }
        event.fields[static_cast<std::size_t>(node.field)] = {value, valueEnd};
        present |= bitOf(node.field);
        if (node.argumentKey.data() != nullptr)
            *argument++ = {node.argumentKey, {value, valueEnd}};
        // Most values are as long as last time. Going on from that guess lets the processor read the next key while it
        // still scans this value.
        const std::size_t predicted = asPredicted(node.lastSize);
        if (static_cast<std::size_t>(valueEnd - value) == node.lastSize) [[likely]] {
            text = value + predicted;
        } else {
            node.lastSize = static_cast<std::uint32_t>(valueEnd - value);
            text = valueEnd;
        }
        index = node.child;
    }
    return nullptr;
}

std::uint16_t LayoutMatcher::childLike(std::uint16_t parent, Node node)
{
    std::uint16_t last = 0;
    std::size_t siblings = 0;
    for (std::uint16_t index = m_nodes[parent].child; index != 0; index = m_nodes[index].sibling, ++siblings) {
        if (m_nodes[index].literal == node.literal && m_nodes[index].then == node.then)
            return index;
        last = index;
    }
    if (siblings == kMostSiblings || m_nodes.size() == kMostNodes)
        return 0;
    if (node.argumentKey.data() != nullptr) {
        m_keys.push_back(std::string(node.argumentKey).append(kReadAheadBytes, '\0'));
        node.argumentKey = {m_keys.back().data(), node.argumentKey.size()};
    }
    const auto added = static_cast<std::uint16_t>(m_nodes.size());
    (last == 0 ? m_nodes[parent].child : m_nodes[last].sibling) = added;
    m_nodes.push_back(node);
    return added;
}

void LayoutMatcher::learn(const char* start, const char* next, const char* args,
                          const std::vector<ScannedValue>& values)
{
    if (values.size() > RawEvent::kArgumentRoom)
        return;
    std::uint16_t parent = 0;
    const auto add = [&](const char* literalEnd, const Node& last) {
        do {
            const auto length = std::min(kLiteralBytes, static_cast<std::size_t>(literalEnd - start));
            Node node = start + length == literalEnd ? last : Node();
            std::memcpy(node.literal.data(), start, length);
            node.length = static_cast<std::uint8_t>(length);
            node.mask = static_cast<std::uint32_t>((std::uint64_t{1} << length) - 1);
            if (args != nullptr && args >= start && args < start + length)
                node.argsAfter = static_cast<std::uint8_t>(args - start + 1);
            start += length;
            parent = childLike(parent, node);
        } while (parent != 0 && start != literalEnd);
        return parent != 0;
    };
    for (const ScannedValue& scanned : values) {
        const Then then = scanned.value.kind == Token::Kind::String   ? Then::String
                          : scanned.value.kind == Token::Kind::Number ? Then::Number
                                                                      : Then::Other;
        if (!add(scanned.value.raw.data(), {.argumentKey = scanned.argumentKey, .then = then, .field = scanned.field}))
            return;
        start += scanned.value.raw.size();
    }
    add(next + 1, {.then = Then::NextEvent});
}

} // namespace stepscope::chrome
