#pragma once

#include "core/import/chrome/EventScanner.h"

#include <deque>

namespace stepscope::chrome {

/// The fast way to read an event. A producer prints its events from a few templates, so the text between the values
/// repeats byte for byte. This keeps that text in a tree, compares it 32 bytes at a time, and scans only the values.
/// It matches nothing that scanEvent() would read differently or repair. One matcher serves one thread.
class LayoutMatcher {
public:
    /// The start of the next event, or null where no known layout fits.
    [[nodiscard]] const char* match(const char* start, const char* end, RawEvent& event);
    /// Learns from an event that scanEvent() found learnable. `next` is the start of the event after it.
    void learn(const char* start, const char* next, const char* args, const std::vector<ScannedValue>& values);

private:
    static constexpr std::size_t kLiteralBytes = 32;
    enum class Then : std::uint8_t { String, Number, Other, MoreText, NextEvent };

    /// Fixed text, and what follows it.
    struct alignas(64) Node {
        std::array<char, kLiteralBytes> literal{};
        std::string_view argumentKey;
        std::uint32_t mask = 0;     ///< One bit for each byte of the literal.
        std::uint32_t lastSize = 0; ///< Of the value that followed it.
        std::uint16_t child = 0;
        std::uint16_t sibling = 0;
        std::uint8_t length = 0;
        std::uint8_t argsAfter = 0; ///< 1 + the place of the arguments' `{` in the literal, or 0.
        Then then = Then::MoreText;
        Field field = Field::Ignored;
    };

    /// The child of `parent` like `node`, which is added if need be; 0 where the tree is full.
    std::uint16_t childLike(std::uint16_t parent, Node node);

    std::vector<Node> m_nodes = std::vector<Node>(1); ///< The root is first.
    std::deque<std::string> m_keys;
};

} // namespace stepscope::chrome
