#include "core/base/ReadableNames.h"

#include "core/base/Text.h"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <memory>

namespace stepscope {
namespace {

/// Empty where the compiler's library cannot read it.
std::string demangledWhole(const std::string& name)
{
    const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                           std::free);
    return text ? text.get() : "";
}

/// A mangled name up to the end of the function's own name.
std::string mangledHead(std::string_view name)
{
    const bool isNested = name.starts_with("_ZN");
    std::size_t end = isNested ? 3 : 2;
    while (end < name.size()) {
        std::size_t length = 0;
        const auto [next, error] = std::from_chars(name.data() + end, name.data() + name.size(), length);
        if (error != std::errc() || length > name.size())
            break;
        end = static_cast<std::size_t>(next - name.data()) + length;
    }
    return std::string(name.substr(0, end)) + (isNested ? "E" : "");
}

bool isWordPart(char character)
{
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

struct SignatureParts {
    std::string_view function;
    std::vector<std::string_view> arguments; ///< The words among its template arguments, less namespaces.
};

SignatureParts partsOfSignature(std::string_view signature)
{
    SignatureParts parts;
    int angles = 0;
    int parentheses = 0;
    for (std::size_t position = 0; position < signature.size();) {
        const std::string_view rest = signature.substr(position);
        const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, isWordPart));
        if (word.empty()) {
            // Inside parentheses, these can be comparisons.
            if (parentheses == 0 && (rest[0] == '<' || rest[0] == '>'))
                angles += rest[0] == '<' ? 1 : -1;
            else if (rest[0] == '(' || rest[0] == ')')
                parentheses += rest[0] == '(' ? 1 : -1;
        } else if (parentheses == 0 && angles <= 0) {
            parts = {word}; // What came before was the result type or a namespace.
        } else if (parentheses == 0 && !rest.substr(word.size()).starts_with("::")) {
            parts.arguments.push_back(word);
        }
        position += std::max<std::size_t>(1, word.size());
    }
    return parts;
}

/// Numbers, types of elements and wrappers are short, or have one of these forms.
bool tellsUsesApart(std::string_view word)
{
    constexpr std::size_t kShortestTelling = 9;
    return word.size() >= kShortestTelling && !word.ends_with("_t") && !word.starts_with("__") &&
           !contains(word, "_kernel_impl") && !contains(word, "OffsetCalculator") && !contains(word, "WithoutCast") &&
           !contains(word, "WithCast");
}

} // namespace

std::string demangled(std::string_view name)
{
    // The library's output can grow much faster than its input.
    constexpr std::size_t kLongestMangled = 1024;
    if (!isMangled(name))
        return std::string(name);
    if (name.ends_with(".kd")) // ROCm's kernel descriptor.
        name.remove_suffix(3);
    if (name.size() <= kLongestMangled) {
        if (std::string whole = demangledWhole(std::string(name)); !whole.empty())
            return whole;
    }
    // Types newer than the library, such as bfloat16, spoil only the arguments.
    const std::string head = demangledWhole(mangledHead(name.substr(0, kLongestMangled)));
    return head.empty() ? std::string(name) : head + "(…)";
}

std::string readableName(std::string_view name)
{
    constexpr std::size_t kLongestRead = 4096;
    constexpr std::size_t kMostArguments = 2;
    std::string whole = demangled(name);
    const bool hasParameters =
        whole.ends_with(')') && !whole.starts_with('(') && (contains(whole, "::") || !contains(whole, " ("));
    // A serving engine's markers and the interpreter's frames have parentheses too.
    const bool isOther = contains(whole, "): ") || contains(whole, ")_") || contains(whole, "/");
    if (!whole.starts_with("void ") && (!hasParameters || isOther))
        return whole;
    const SignatureParts parts = partsOfSignature(std::string_view(whole).substr(0, kLongestRead));
    if (parts.function.empty())
        return whole;
    std::vector<std::string_view> telling;
    for (const std::string_view word : parts.arguments) {
        if (telling.size() < kMostArguments && tellsUsesApart(word) && std::ranges::count(telling, word) == 0)
            telling.push_back(word);
    }
    return telling.empty() ? std::string(parts.function)
                           : fmt::format("{}<{}>", parts.function, fmt::join(telling, ", "));
}

} // namespace stepscope
