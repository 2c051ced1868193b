#pragma once

#include "core/import/chrome/EventScanner.h"
#include "core/import/chrome/ValueScan.h"

#include <deque>
#include <span>

namespace stepscope::chrome {

/// The fast way to read an event. A producer prints its events from a few templates, so the text between the values
/// repeats byte for byte, and phases, categories, ids and times repeat but for their digits. This keeps such text in a
/// tree, compares it 32 bytes at a time, and scans only the other values. It matches nothing that scanEvent() would
/// read differently or repair. One matcher serves one thread.
class LayoutMatcher {
public:
    LayoutMatcher() = default;
    LayoutMatcher(const LayoutMatcher&) = delete;
    LayoutMatcher& operator=(const LayoutMatcher&) = delete;

    /// The start of the next event, or null where no known layout fits.
    [[nodiscard]] const char* match(const char* start, const char* end, RawEvent& event);
    /// Learns the event that match() has just failed on, if scanEvent() found it learnable. `next` is the start of the
    /// event after it.
    void learn(const char* next, const char* args, std::span<const ScannedValue> values);

private:
    enum class Then : std::uint8_t { String, Number, Other, MoreText, NextEvent };

    /// A value within a node's text.
    struct Capture {
        Field field = Field::Ignored;
        std::uint8_t offset = 0;
        std::uint8_t size = 0;

        bool operator==(const Capture&) const = default;
    };

    /// Text of one shape, and what follows it.
    struct Shape {
        FieldSet present = 0;   ///< The event's fields so far.
        bool isBareKey = false; ///< Whether the first pattern and the value after it are all that it has.
        std::uint8_t length = 0;
        std::uint8_t argsAfter = 0; ///< 1 + the place of the arguments' `{` in the text, or 0.
        Then then = Then::MoreText;
        Field field = Field::Ignored;
        std::uint8_t captureCount = 0;
        std::array<Capture, 7> captures{}; ///< Ended by one that is ignored.
        std::array<BytePattern, 4> patterns{};

        bool operator==(const Shape&) const = default;
    };

    struct Node {
        Node* child = nullptr;
        Node* sibling = nullptr;
        std::string_view argumentKey;
        std::size_t lastSize = 0; ///< Of the value that followed it.
        std::uint32_t hits = 0;
        Shape shape;
    };

    /// The shape of the text from `start` on, which takes the values within and after it off `values`.
    [[nodiscard]] static Node nodeAt(const char* start, const char* next, const char* args, bool mayCapture,
                                     std::span<const ScannedValue>& values);
    [[nodiscard]] static bool takeRest(const char* text, const Shape& shape, RawEvent& event);
    void putFrequentFirst();

    std::deque<Node> m_nodes = std::deque<Node>(1);
    Node* m_root = &m_nodes.front();
    std::deque<std::string> m_keys;
    std::uint32_t m_eventCount = 0;
    bool m_mayCapture = true;
    // Where the last match failed.
    Node* m_lastNode = nullptr;
    const char* m_unmatched = nullptr;
};

} // namespace stepscope::chrome
