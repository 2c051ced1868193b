#include "core/import/chrome/LayoutMatcher.h"

#include "core/base/Text.h"

#include <algorithm>
#include <utility>

namespace stepscope::chrome {
namespace {

constexpr std::size_t kMostNodes = 4096;
constexpr std::size_t kMostSiblings = 40;
/// Further siblings end before their first value, so that one of them serves all its shapes.
constexpr std::size_t kMostCapturingSiblings = 16;
constexpr std::uint32_t kEventsBetweenSorts = 1 << 14;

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
    static constexpr auto kIsOfNumber = [] {
        std::array<bool, 256> table{};
        for (int c = 0; c < 128; ++c)
            table[c] = isNumberCharacter(static_cast<char>(c));
        return table;
    }();
    if (!isDigit(*text) && *text != '-') [[unlikely]]
        return nullptr;
    text = skipDigits(text + 1);
    while (kIsOfNumber[static_cast<unsigned char>(*text)]) [[unlikely]]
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

/// Of lists of numbers and strings, a few deep and on one line, such as shapes and types; or null.
const char* endOfPlainArray(const char* text)
{
    constexpr int kDeepest = 8;
    for (int depth = 0; depth < kDeepest;) {
        if (*text == '[') {
            ++depth;
            if (*++text != ']')
                continue;
        } else if (*text == '"') {
            if (text = endOfString(text + 1); text == nullptr)
                break;
            ++text;
        } else if (text = endOfNumber(text); text == nullptr) {
            break;
        }
        for (; *text == ']'; ++text) {
            if (--depth == 0)
                return text + 1;
        }
        if (*text != ',')
            break;
        text += text[1] == ' ' ? 2 : 1;
    }
    return nullptr;
}

/// Of an array, an object or a word.
[[gnu::noinline]] const char* endOfOther(const char* text, const char* end)
{
    if (const char* const plainEnd = *text == '[' ? endOfPlainArray(text) : nullptr)
        return plainEnd;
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

/// Whether such values come in few shapes, and this one means the same kind of thing with any other digits.
bool keepsItsShape(const ScannedValue& scanned)
{
    constexpr FieldSet kFields =
        bitOf(Field::Phase) | bitsOf(Field::Category, Field::Time) | bitOf(Field::Id) | bitOf(Field::BindingPoint);
    return (bitOf(scanned.field) & kFields) != 0 && scanned.value.kind != Token::Kind::Other &&
           !contains(scanned.value.raw, "\\");
}

} // namespace

// What this writes for a node whose value then fails is written again by whichever node takes the same text.
[[gnu::always_inline]] inline bool LayoutMatcher::takeRest(const char* text, const Shape& shape, RawEvent& event)
{
#pragma GCC unroll 3
    for (std::size_t block = 1; block < shape.patterns.size(); ++block) {
        if (shape.length <= block * BytePattern::kBytes)
            break;
        if (!startsWith(text + block * BytePattern::kBytes, shape.patterns[block]))
            return false;
    }
    for (const Capture* capture = shape.captures.data(); capture->field != Field::Ignored; ++capture)
        event.fields[static_cast<std::size_t>(capture->field)] = {text + capture->offset, capture->size};
    if (shape.argsAfter != 0)
        event.args = text + shape.argsAfter - 1;
    return true;
}

const char* LayoutMatcher::match(const char* start, const char* end, RawEvent& event)
{
    if (++m_eventCount % kEventsBetweenSorts == 0) [[unlikely]]
        putFrequentFirst();
    RawEvent::Argument* argument = event.arguments.data();
    event.args = nullptr;
    const char* text = start;
    Node* parent = m_root;
    for (Node* node = parent->child; node != nullptr;) {
        const Shape& shape = node->shape;
        if (!startsWith(text, shape.patterns[0]) || (!shape.isBareKey && !takeRest(text, shape, event))) {
            node = node->sibling;
            continue;
        }
        const char* const value = text + shape.length;
        const char* valueEnd = value;
        if (shape.then == Then::Number) {
            valueEnd = endOfNumber(value);
        } else if (shape.then == Then::String) {
            valueEnd = endOfString(value);
        } else if (shape.then == Then::NextEvent) {
            ++node->hits;
            event.present = shape.present;
            event.argumentCount = static_cast<std::size_t>(argument - event.arguments.data());
            return value - 1;
        } else if (shape.then == Then::Other) {
            valueEnd = endOfOther(value, end);
        }
        if (valueEnd == nullptr) [[unlikely]] {
            node = node->sibling;
            continue;
        }

        ++node->hits;
        event.fields[static_cast<std::size_t>(shape.field)] = {value, valueEnd};
        text = valueEnd;
        if (node->argumentKey.data() != nullptr) {
            *argument++ = {node->argumentKey, {value, valueEnd}};
            // Most arguments are as long as last time. Going on from that guess lets the processor read the next key
            // while it still scans this value.
            const std::size_t predicted = asPredicted(node->lastSize);
            if (static_cast<std::size_t>(valueEnd - value) == node->lastSize) [[likely]]
                text = value + predicted;
            else
                node->lastSize = static_cast<std::size_t>(valueEnd - value);
        }
        parent = node;
        node = node->child;
    }
    m_lastNode = parent;
    m_unmatched = text;
    return nullptr;
}

void LayoutMatcher::putFrequentFirst()
{
    std::vector<Node*> children;
    for (Node& parent : m_nodes) {
        children.clear();
        for (Node* child = parent.child; child != nullptr; child = child->sibling)
            children.push_back(child);
        if (children.size() < 2)
            continue;
        std::ranges::stable_sort(children, std::greater(), &Node::hits);
        Node** link = &parent.child;
        for (Node* child : children) {
            child->hits /= 2;
            *std::exchange(link, &child->sibling) = child;
        }
        *link = nullptr;
    }
}

LayoutMatcher::Node LayoutMatcher::nodeAt(const char* start, const char* next, const char* args, bool mayCapture,
                                          std::span<const ScannedValue>& values)
{
    Node node;
    Shape& shape = node.shape;
    const auto room = std::ssize(shape.patterns) * static_cast<std::ptrdiff_t>(BytePattern::kBytes);
    for (; mayCapture && !values.empty() && shape.captureCount + 1U < shape.captures.size();
         values = values.subspan(1)) {
        const std::string_view raw = values[0].value.raw;
        // The character after a value must be in the same node, or a longer value would match too.
        if (!keepsItsShape(values[0]) || raw.data() + raw.size() - start >= room)
            break;
        shape.captures[shape.captureCount++] = {values[0].field, static_cast<std::uint8_t>(raw.data() - start),
                                                static_cast<std::uint8_t>(raw.size())};
        shape.present |= bitOf(values[0].field);
    }

    const std::ptrdiff_t wanted = (values.empty() ? next + 1 : values[0].value.raw.data()) - start;
    shape.length = static_cast<std::uint8_t>(std::min(wanted, room));
    if (wanted <= room && values.empty()) {
        shape.then = Then::NextEvent;
    } else if (wanted <= room) {
        const Token::Kind kind = values[0].value.kind;
        shape.then = kind == Token::Kind::String   ? Then::String
                     : kind == Token::Kind::Number ? Then::Number
                                                   : Then::Other;
        shape.field = values[0].field;
        shape.present |= bitOf(shape.field);
        node.argumentKey = values[0].argumentKey;
        values = values.subspan(1);
    }
    if (args != nullptr && args >= start && args < start + shape.length)
        shape.argsAfter = static_cast<std::uint8_t>(args - start + 1);
    shape.isBareKey = shape.length <= BytePattern::kBytes && shape.captureCount == 0 && shape.argsAfter == 0;

    for (std::size_t at = 0; at < shape.length; ++at) {
        const bool isAnyDigit = isDigit(start[at]) && std::ranges::any_of(shape.captures, [at](Capture capture) {
                                    return at >= capture.offset && at - capture.offset < capture.size;
                                });
        BytePattern& pattern = shape.patterns[at / BytePattern::kBytes];
        pattern.least[at % BytePattern::kBytes] = static_cast<std::uint8_t>(isAnyDigit ? '0' : start[at]);
        pattern.spread[at % BytePattern::kBytes] = isAnyDigit ? 9 : 0;
    }
    return node;
}

void LayoutMatcher::learn(const char* next, const char* args, std::span<const ScannedValue> values)
{
    if (values.size() > RawEvent::kArgumentRoom)
        return;
    // Each shape has a subtree of its own, so very varied ids can fill the tree. It then starts again without them.
    if (m_nodes.size() == kMostNodes && std::exchange(m_mayCapture, false)) {
        m_nodes.resize(1);
        m_root->child = nullptr;
        m_keys.clear();
        return;
    }
    const char* text = m_unmatched;
    // An empty string that was matched lies at `text` too.
    while (!values.empty() && values[0].value.raw.data() <= text)
        values = values.subspan(1);
    for (Node* parent = m_lastNode; parent->shape.then != Then::NextEvent && m_nodes.size() < kMostNodes;) {
        std::size_t siblings = 0;
        Node** link = &parent->child;
        for (; *link != nullptr; link = &(*link)->sibling)
            ++siblings;
        if (siblings == kMostSiblings)
            return;
        const ScannedValue* const firstValue = values.data();
        Node node = nodeAt(text, next, args, m_mayCapture && siblings < kMostCapturingSiblings, values);
        node.shape.present |= parent->shape.present;
        // A value that the quick scans leave to the scanner is no reason to add its node again.
        for (const Node* known = parent->child; known != nullptr; known = known->sibling) {
            if (known->shape == node.shape)
                return;
        }
        if (node.argumentKey.data() != nullptr) {
            m_keys.push_back(std::string(node.argumentKey).append(kReadAheadBytes, '\0'));
            node.argumentKey = {m_keys.back().data(), node.argumentKey.size()};
        }
        text += node.shape.length;
        if (node.shape.then < Then::MoreText)
            text += firstValue[node.shape.captureCount].value.raw.size();
        parent = *link = &m_nodes.emplace_back(node);
    }
}

} // namespace stepscope::chrome
