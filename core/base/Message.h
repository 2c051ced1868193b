#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

/// A sentence for the user, kept as an English pattern and its values so that it is translated when shown.
struct Message {
    std::string pattern; ///< `%1` to `%9` stand for the values.
    std::vector<std::string> values;

    /// In the user's language. Values are inserted as they are, and never read as patterns.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool empty() const { return pattern.empty(); }
    bool operator==(const Message&) const = default;
};

/// Maps an English pattern to the user's language; null means English. Safe from any thread.
void setTranslator(std::function<std::string(const std::string&)> translator);

/// A path as UTF-8.
[[nodiscard]] std::string pathText(const std::filesystem::path& path);

template <typename Value>
[[nodiscard]] std::string messageValue(const Value& value)
{
    if constexpr (std::integral<Value>)
        return std::to_string(value);
    else if constexpr (std::same_as<Value, std::filesystem::path>)
        return pathText(value);
    else if constexpr (std::same_as<Value, Message>)
        return value.text();
    else
        return std::string(value);
}

/// The pattern must be a string literal, which is how scripts/translations finds it.
template <typename... Values>
[[nodiscard]] Message msg(const char* pattern, const Values&... values)
{
    return {pattern, {messageValue(values)...}};
}

/// Text that needs no translation, such as a name from a profile.
[[nodiscard]] inline Message verbatim(std::string_view text)
{
    return {"%1", {std::string(text)}};
}

} // namespace stepscope
