#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stepscope {

/// Text that is scanned must be followed by this many zero bytes, so that loops can read whole words past its end.
inline constexpr std::size_t kPaddingBytes = 64;

/// What a scanner let pass that is not JSON.
enum Repair : std::uint8_t {
    BadEscape = 1,
    ControlCharacter = 2,
    NotUtf8 = 4,
    NotANumber = 8,
    BrokenSyntax = 16,
};

struct Token {
    enum class Kind : std::uint8_t { String, Number, Other };
    Kind kind = Kind::Other;
    std::string_view raw; ///< As written; a string without its quotes.
};

[[nodiscard]] constexpr bool isJsonSpace(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

[[nodiscard]] constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

[[nodiscard]] constexpr bool isNumberCharacter(char c)
{
    return isDigit(c) || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
}

/// The length of the valid escape whose backslash starts `text`, or 0.
[[nodiscard]] std::size_t escapeLength(std::string_view text);
/// The text of a string. Where one escape is invalid, its backslashes are those of a Windows path, and all are kept.
[[nodiscard]] std::string decodeString(std::string_view raw);

/// Reads JSON as profilers write it, without building anything. It always lets bad escapes, control characters, bad
/// UTF-8 and `NaN` pass. A guessing scanner also takes quotes inside strings, keys that lost a quote and keys with no
/// value; its text must end where the event does.
class JsonScanner {
public:
    JsonScanner(const char* position, const char* end, bool guessing = false)
        : m_position(position), m_end(end), m_guessing(guessing)
    {
    }

    [[nodiscard]] const char* position() const { return m_position; }
    [[nodiscard]] unsigned repairs() const { return m_repairs; }
    /// Whether the text ended too soon, so that more of it could change the outcome.
    [[nodiscard]] bool starved() const { return m_starved; }

    /// The next character after white space, or 0.
    char peek();
    bool take(char c);
    /// Also appends the value as strict JSON to `out`, if given.
    bool value(Token& value, std::string* out = nullptr, bool inArray = false);

    /// Calls `member(rawKey)`, which must read the value, for each member of an object.
    template <typename Member>
    bool object(Member member)
    {
        if (!take('{') || !deepen())
            return false;
        for (bool isFirst = true; !take('}'); isFirst = false) {
            if (!isFirst && !take(','))
                return false;
            if (!isFirst && guesses(peek() == '}'))
                continue;
            std::string_view name;
            if (!key(name) || !member(name))
                return false;
        }
        --m_depth;
        return true;
    }

private:
    bool deepen();
    bool guesses(bool fault);
    bool key(std::string_view& raw);
    bool strictString(std::string_view& raw);
    bool guessedString(std::string_view& raw, bool inArray);
    [[nodiscard]] bool endsValue(const char* afterQuote, bool inArray) const;
    void noteFaults(std::string_view raw);
    bool scalar(Token& value, std::string* out);
    bool array(std::string* out);

    const char* m_position;
    const char* m_end;
    bool m_guessing;
    bool m_starved = false;
    unsigned m_repairs = 0;
    unsigned m_depth = 0;
};

} // namespace stepscope
