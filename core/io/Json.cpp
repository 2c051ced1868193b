#include "core/io/Json.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/base/Time.h"
#include "core/io/Decimal.h"
#include "core/io/TextReader.h"

#include <simdjson.h>

#include <cmath>

namespace stepscope {

/// Copies a parser's values into a document. Throws simdjson_error.
class JsonFlattener {
public:
    JsonFlattener(JsonDocument& document, const Job& job) : m_document(document), m_job(job) {}

    void add(simdjson::ondemand::value value, std::string_view key, std::size_t depth)
    {
        constexpr std::size_t kLongestKey = 0xffffff;
        if (depth > limits::kJsonDepth)
            throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
        key = key.substr(0, kLongestKey);
        const std::size_t node = m_document.m_nodes.size();
        if (node % 65536 == 0)
            m_job.check();
        m_document.m_nodes.push_back({static_cast<std::uint32_t>(m_document.m_text.size()), 0,
                                      static_cast<std::uint32_t>(key.size()), JsonValue::Kind::Null});
        m_document.m_text.append(key);

        const std::string_view token = value.raw_json_token();
        if (token.starts_with('[')) {
            for (auto item : value.get_array())
                add(item.value(), {}, depth + 1);
            close(node, JsonValue::Kind::Array, m_document.m_nodes.size() - node - 1);
        } else if (token.starts_with('{')) {
            for (auto member : value.get_object()) {
                const std::string_view name = member.unescaped_key();
                add(member.value().value(), name, depth + 1);
            }
            close(node, JsonValue::Kind::Object, m_document.m_nodes.size() - node - 1);
        } else if (token.starts_with('"')) {
            addScalar(node, JsonValue::Kind::String, value.get_string());
        } else {
            addBareWord(node, trimmed(token));
        }
    }

private:
    void addBareWord(std::size_t node, std::string_view word)
    {
        if (word == "true" || word == "false")
            addScalar(node, JsonValue::Kind::Boolean, word);
        else if (const auto number = parseReal(word); number && std::isfinite(*number))
            addScalar(node, JsonValue::Kind::Number, word);
        else if (!number && word != "null")
            throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
    }

    void addScalar(std::size_t node, JsonValue::Kind kind, std::string_view text)
    {
        m_document.m_text.append(text);
        close(node, kind, text.size());
    }

    void close(std::size_t node, JsonValue::Kind kind, std::size_t size)
    {
        m_document.m_nodes[node].kind = kind;
        m_document.m_nodes[node].size = static_cast<std::uint32_t>(size);
    }

    JsonDocument& m_document;
    const Job& m_job;
};

Result<JsonDocument> JsonDocument::parse(std::string text, const Job& job)
{
    const std::string_view content = trimmed(text);
    if (content.empty())
        return failure({}, msg("The file is empty."));
    if (content.front() != '{' && content.front() != '[')
        return failure({}, msg("It is not JSON: it starts with “%1”.", excerpt(content)));
    if (content.back() != content.front() + 2) // In ASCII, each closing bracket is two after its opening one.
        return failure({}, msg("The JSON text is cut short."));
    if (!simdjson::validate_utf8(text))
        text = validUtf8(text);

    const std::size_t size = text.size();
    text.append(simdjson::SIMDJSON_PADDING, ' ');
    JsonDocument document;
    try {
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document parsed = parser.iterate(text.data(), size, text.size());
        JsonFlattener(document, job).add(parsed.get_value(), {}, 0);
        if (parsed.current_location().error() != simdjson::OUT_OF_BOUNDS)
            return failure({}, msg("More text follows the end of the JSON value."));
    } catch (const simdjson::simdjson_error& error) {
        if (error.error() == simdjson::MEMALLOC)
            throw std::bad_alloc();
        if (error.error() == simdjson::DEPTH_ERROR)
            return failure({}, msg("The JSON text is nested more than %1 deep.", limits::kJsonDepth));
        return failure({}, msg("The JSON text is damaged or cut short after %1 values.", document.m_nodes.size()));
    }
    return document;
}

Result<JsonDocument> JsonDocument::read(const std::filesystem::path& path, const Job& job)
{
    constexpr std::size_t kLargestDocument = std::size_t{2} << 30;
    auto text = readText(path, kLargestDocument, job);
    if (!text)
        return failure(text.error());
    auto document = parse(std::move(*text), job);
    if (!document)
        return failure(path, document.error().cause);
    return document;
}

JsonValue::Kind JsonValue::kind() const
{
    return m_document != nullptr ? m_document->m_nodes[m_node].kind : Kind::Null;
}

std::string_view JsonValue::text() const
{
    if (kind() == Kind::Null || kind() >= Kind::Array)
        return {};
    const auto& node = m_document->m_nodes[m_node];
    return {m_document->m_text.data() + node.start + node.keySize, node.size};
}

std::string_view JsonValue::key() const
{
    if (m_document == nullptr)
        return {};
    const auto& node = m_document->m_nodes[m_node];
    return {m_document->m_text.data() + node.start, node.keySize};
}

std::optional<std::int64_t> JsonValue::integer(int power) const
{
    const auto value = parseScaled(text(), power);
    return value && isValidTime(*value) ? value : std::nullopt;
}

std::optional<double> JsonValue::real() const
{
    const auto value = parseReal(text());
    return value && std::isfinite(*value) ? value : std::nullopt;
}

JsonValue JsonValue::operator[](std::string_view name) const
{
    if (!isObject())
        return {};
    for (const JsonValue member : *this) {
        if (member.key() == name)
            return member;
    }
    return {};
}

JsonValue JsonValue::at(std::size_t index) const
{
    for (const JsonValue item : *this) {
        if (index-- == 0)
            return item;
    }
    return {};
}

JsonValue& JsonValue::operator++()
{
    if (m_document != nullptr)
        m_node += 1 + (kind() >= Kind::Array ? m_document->m_nodes[m_node].size : 0);
    return *this;
}

} // namespace stepscope
