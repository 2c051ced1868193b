#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace stepscope::chrome {

/// Reads what surrounds the event array, piece by piece, and keeps only the small values that loading needs.
class Envelope {
public:
    enum class Stage : std::uint8_t { Start, Outside, InEvents, Closed, Wrong };

    /// Consumes text until the events begin, and returns how much.
    std::size_t feed(std::string_view text);
    /// Tells it that the `]` of the events was consumed by the caller.
    void endEvents();

    [[nodiscard]] Stage stage() const { return m_stage; }
    [[nodiscard]] bool sawEvents() const { return m_sawEvents; }
    [[nodiscard]] bool isBareArray() const { return m_isBareArray; }
    /// By top-level key: its value as written, or empty where that is not needed.
    [[nodiscard]] const std::map<std::string, std::string, std::less<>>& values() const { return m_values; }
    [[nodiscard]] bool has(std::string_view key) const { return m_values.contains(key); }
    [[nodiscard]] std::string valueOf(std::string_view key) const { return has(key) ? m_values.find(key)->second : ""; }

private:
    void readStart(char c);
    void readOutside(char c);

    Stage m_stage = Stage::Start;
    bool m_sawEvents = false;
    bool m_isBareArray = false;
    bool m_inString = false;
    bool m_afterBackslash = false;
    bool m_inValue = false;
    std::int64_t m_depth = 0;
    std::string m_key;
    std::string* m_kept = nullptr;
    std::map<std::string, std::string, std::less<>> m_values;
};

} // namespace stepscope::chrome
