#pragma once

#include "core/base/FlatVector.h"
#include "core/base/Job.h"
#include "core/base/Result.h"

#include <optional>

namespace stepscope {

class JsonDocument;

/// A view of one value in a JsonDocument, which must stay where it is. Asking a value for what it does not hold gives
/// null or nothing, so a path can be followed without checks.
class JsonValue {
public:
    enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

    JsonValue() = default;

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] bool isObject() const { return kind() == Kind::Object; }
    [[nodiscard]] bool isArray() const { return kind() == Kind::Array; }
    /// A string's text, or a number or boolean as it is written.
    [[nodiscard]] std::string_view text() const;
    /// The key of an object's member.
    [[nodiscard]] std::string_view key() const;
    /// A number, or one in a string, times 10^`power`, exactly. Within ± kMaxTimeNs.
    [[nodiscard]] std::optional<std::int64_t> integer(int power = 0) const;
    /// Finite.
    [[nodiscard]] std::optional<double> real() const;

    /// Both are linear in the number of children.
    [[nodiscard]] JsonValue operator[](std::string_view name) const;
    [[nodiscard]] JsonValue at(std::size_t index) const;

    // It is its own iterator, over the items of an array or the members of an object.
    [[nodiscard]] JsonValue begin() const { return m_document != nullptr ? JsonValue(m_document, m_node + 1) : *this; }
    [[nodiscard]] JsonValue end() const { return ++JsonValue(*this); }
    JsonValue& operator++();
    JsonValue operator*() const { return *this; }
    bool operator==(const JsonValue&) const = default;

private:
    friend class JsonDocument;
    JsonValue(const JsonDocument* document, std::size_t node) : m_document(document), m_node(node) {}

    const JsonDocument* m_document = nullptr;
    std::size_t m_node = 0;
};

/// JSON other than traces, parsed by simdjson into one flat array. Numbers keep their digits, and Python's `NaN` and
/// `Infinity` are null. Nesting is bounded by limits::kJsonDepth.
class JsonDocument {
public:
    /// A file in any encoding that TextReader takes.
    [[nodiscard]] static Result<JsonDocument> read(const std::filesystem::path& path, const Job& job = {});
    /// The top value must be an object or an array. The error names no file.
    [[nodiscard]] static Result<JsonDocument> parse(std::string text, const Job& job = {});

    [[nodiscard]] JsonValue root() const { return {this, 0}; }

private:
    friend class JsonValue;
    friend class JsonFlattener;

    struct Node {
        std::uint32_t start; ///< Of its key and then its text, in m_text.
        std::uint32_t size;  ///< Of its text; for a container, the number of nodes inside it.
        std::uint32_t keySize : 24;
        JsonValue::Kind kind : 8;
    };
    FlatVector<Node> m_nodes;
    FlatVector<char> m_text;
};

} // namespace stepscope
