#include "core/args/ArgsReader.h"

#include "core/args/TraceBlocks.h"
#include "core/base/Text.h"
#include "core/io/JsonScanner.h"

namespace stepscope {
namespace {

std::string cellsAsJson(const std::vector<std::string>& keys, const char* bytes)
{
    std::string json = "{";
    for (const std::string& key : keys) {
        std::size_t length = 0;
        for (unsigned shift = 0;; shift += 7) {
            const auto byte = static_cast<unsigned char>(*bytes++);
            length |= std::size_t{byte & 0x7fU} << shift;
            if (byte < 0x80)
                break;
        }
        const std::string_view cell(bytes, length);
        bytes += length;
        if (cell.empty())
            continue;
        json += json.size() == 1 ? "" : ",";
        appendJsonString(json, key);
        json += ':';
        if (isJsonNumber(cell))
            json += cell;
        else
            appendJsonString(json, cell);
    }
    return json + '}';
}

/// Calls `member(rawKey, token)` for each member of a strict JSON object.
template <typename Member>
void forEachMember(const std::string& json, Member member)
{
    JsonScanner scanner(json.data(), json.data() + json.size());
    scanner.object([&](std::string_view key) {
        Token token;
        if (!scanner.value(token))
            return false;
        member(key, token);
        return true;
    });
}

std::string mergedJson(const std::string& first, const std::string& second)
{
    std::vector<std::pair<std::string_view, Token>> members;
    std::map<std::string_view, std::size_t> indexOfKey;
    for (const std::string* json : {&first, &second}) {
        forEachMember(*json, [&](std::string_view key, Token token) {
            members.resize(std::max(members.size(), indexOfKey.try_emplace(key, members.size()).first->second + 1));
            members[indexOfKey[key]] = {key, token};
        });
    }
    std::string json = "{";
    for (const auto& [key, token] : members) {
        const std::string_view quote = token.kind == Token::Kind::String ? "\"" : "";
        json.append(json.size() == 1 ? "\"" : ",\"")
            .append(key)
            .append("\":")
            .append(quote)
            .append(token.raw)
            .append(quote);
    }
    return json + '}';
}

} // namespace

struct ArgsReader::State {
    [[nodiscard]] const ArgsSource& sourceOf(ArgsRef args) const
    {
        return store.sources[(indexOf(args) >> kArgsOffsetBits) - 1];
    }
    static std::size_t offsetOf(ArgsRef args) { return indexOf(args) & ((std::size_t{1} << kArgsOffsetBits) - 1); }

    /// Calls `visit` for each unmerged part, in order.
    template <typename Visit>
    void forEachPart(ArgsRef args, Visit visit) const
    {
        for (std::vector<ArgsRef> later; args != ArgsRef::None;) {
            if (sourceOf(args).kind == ArgsSource::Kind::Pair) {
                std::array<ArgsRef, 2> pair{};
                std::memcpy(pair.data(), store.bytes.data() + offsetOf(args), sizeof pair);
                args = pair[0];
                later.push_back(pair[1]);
                continue;
            }
            visit(args);
            if (later.empty())
                break;
            args = later.back();
            later.pop_back();
        }
    }

    Result<> appendPart(std::string& out, ArgsRef part)
    {
        const ArgsSource& source = sourceOf(part);
        if (source.kind == ArgsSource::Kind::Cells) {
            out += cellsAsJson(source.keys, store.bytes.data() + offsetOf(part));
            return {};
        }
        if (std::exchange(blocksSource, &source) != &source)
            blocks.emplace(source);
        return blocks->appendArguments(out, static_cast<std::int64_t>(offsetOf(part)));
    }

    const ArgsStore& store;
    const ArgsSource* blocksSource = nullptr;
    std::optional<TraceBlocks> blocks;
};

ArgsReader::ArgsReader(const Rank& rank) : m_state(std::make_unique<State>(State{rank.args})) {}

ArgsReader::~ArgsReader() = default;

Result<std::string> ArgsReader::json(ArgsRef args)
{
    std::string text;
    return appendJson(text, args).map([&] { return std::move(text); });
}

Result<> ArgsReader::appendJson(std::string& out, ArgsRef args)
{
    if (args != ArgsRef::None && m_state->sourceOf(args).kind != ArgsSource::Kind::Pair)
        return m_state->appendPart(out, args);
    return jsonOfAll({&args, 1}).map([&](const std::vector<std::string>& all) { out += all[0]; });
}

Result<std::vector<std::string>> ArgsReader::jsonOfAll(std::span<const ArgsRef> all, const Job& job)
{
    std::vector<std::pair<ArgsRef, std::size_t>> parts;
    for (const ArgsRef args : all)
        m_state->forEachPart(args, [&](ArgsRef part) { parts.emplace_back(part, parts.size()); });
    std::ranges::sort(parts);
    std::vector<std::string> texts(parts.size());
    for (const auto& [part, index] : parts) {
        job.check();
        if (const auto read = m_state->appendPart(texts[index], part); !read)
            return failure(read.error());
    }

    std::vector<std::string> result;
    auto next = texts.begin();
    for (const ArgsRef args : all) {
        std::string& json = result.emplace_back("{}");
        m_state->forEachPart(args, [&](ArgsRef) {
            json = json == "{}" ? std::move(*next) : mergedJson(json, *next);
            ++next;
        });
    }
    return result;
}

Result<std::vector<Argument>> ArgsReader::list(ArgsRef args)
{
    const auto text = json(args);
    if (!text)
        return failure(text.error());
    std::vector<Argument> arguments;
    forEachMember(*text, [&](std::string_view key, Token token) {
        const bool isString = token.kind == Token::Kind::String;
        arguments.push_back({decodeString(key), isString ? decodeString(token.raw) : std::string(token.raw), isString});
    });
    return arguments;
}

} // namespace stepscope
