#include "core/import/ArgsReader.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/import/chrome/EventScanner.h"
#include "core/io/Encoding.h"

namespace stepscope {
namespace {

/// A stretch of a trace's text that moves forward with the reads.
class TraceWindow {
public:
    explicit TraceWindow(const ArgsSource& source) : m_source(source) {}

    Result<std::string> argumentsAt(std::int64_t offset)
    {
        for (std::size_t wanted = kFirstBytes; wanted <= 4 * limits::kRecordBytes; wanted *= 4) {
            if (const auto covered = cover(offset, wanted); !covered)
                return failure(covered.error());
            if (offset - m_offset >= static_cast<std::int64_t>(m_size))
                break;
            if (auto json = chrome::strictArguments(&m_text[offset - m_offset], &m_text[m_size], m_isAtEnd))
                return std::move(*json);
            if (m_isAtEnd)
                break;
        }
        return failure(m_source.path, msg("The arguments at byte %1 cannot be read.", offset));
    }

private:
    static constexpr std::size_t kFirstBytes = 1 << 12;
    static constexpr std::size_t kReadBytes = 1 << 16;

    Result<> cover(std::int64_t offset, std::size_t wanted)
    {
        const std::int64_t end = m_offset + static_cast<std::int64_t>(m_size);
        const bool isInside = m_bytes && offset >= m_offset && offset <= end;
        if (isInside && (m_isAtEnd || std::cmp_greater_equal(end - offset, wanted)))
            return {};
        if (!m_bytes) {
            auto opened = openUtf8(m_source.path);
            if (!opened)
                return failure(m_source.path,
                               msg("The file has gone since it was loaded, so its arguments cannot be read."));
            m_bytes = std::move(*opened);
        }
        m_size = isInside ? static_cast<std::size_t>(end - offset) : 0;
        m_text.erase(0, isInside ? static_cast<std::size_t>(offset - m_offset) : 0);
        m_offset = offset;
        if (!isInside)
            m_bytes->seek(offset, m_source.checkpoints);
        const std::size_t room = std::max(wanted, kReadBytes);
        m_text.resize(m_size + room);
        const std::size_t count = m_bytes->read({&m_text[m_size], room});
        m_isAtEnd = count < room;
        m_size += count;

        // Checked after reading, so that no byte of a newer file is ever shown.
        const auto stamp = stampOf(m_source.path);
        if (stamp != m_source.stamp || m_bytes->file().stamp() != m_source.stamp) {
            m_bytes.reset();
            return failure(m_source.path,
                           stamp ? msg("The file has changed since it was loaded. Open it again to see arguments.")
                                 : msg("The file has gone since it was loaded, so its arguments cannot be read."));
        }
        return {};
    }

    const ArgsSource& m_source;
    std::unique_ptr<ByteSource> m_bytes;
    std::string m_text;
    std::size_t m_size = 0;
    std::int64_t m_offset = 0;
    bool m_isAtEnd = false;
};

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
    chrome::JsonScanner scanner(json.data(), json.data() + json.size());
    scanner.object([&](std::string_view key) {
        chrome::Token token;
        if (!scanner.value(token))
            return false;
        member(key, token);
        return true;
    });
}

std::string mergedJson(const std::string& first, const std::string& second)
{
    std::vector<std::pair<std::string_view, chrome::Token>> members;
    std::map<std::string_view, std::size_t> places;
    for (const std::string* json : {&first, &second}) {
        forEachMember(*json, [&](std::string_view key, chrome::Token token) {
            members.resize(std::max(members.size(), places.try_emplace(key, members.size()).first->second + 1));
            members[places[key]] = {key, token};
        });
    }
    std::string json = "{";
    for (const auto& [key, token] : members) {
        const std::string_view quote = token.kind == chrome::Token::Kind::String ? "\"" : "";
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

    Result<std::string> readPart(ArgsRef part)
    {
        const ArgsSource& source = sourceOf(part);
        if (source.kind == ArgsSource::Kind::Cells)
            return cellsAsJson(source.keys, store.bytes.data() + offsetOf(part));
        if (std::exchange(windowSource, &source) != &source)
            window.emplace(source);
        return window->argumentsAt(static_cast<std::int64_t>(offsetOf(part)));
    }

    const ArgsStore& store;
    const ArgsSource* windowSource = nullptr;
    std::optional<TraceWindow> window;
};

ArgsReader::ArgsReader(const Rank& rank) : m_state(std::make_unique<State>(State{rank.args})) {}

ArgsReader::~ArgsReader() = default;

Result<std::string> ArgsReader::json(ArgsRef args)
{
    return jsonOfAll({&args, 1}).map([](std::vector<std::string> all) { return std::move(all[0]); });
}

Result<std::vector<std::string>> ArgsReader::jsonOfAll(std::span<const ArgsRef> all, const Job& job)
{
    std::vector<std::pair<ArgsRef, std::size_t>> parts;
    for (const ArgsRef args : all)
        m_state->forEachPart(args, [&](ArgsRef part) { parts.emplace_back(part, parts.size()); });
    std::ranges::sort(parts);
    std::vector<std::string> texts(parts.size());
    for (const auto& [part, place] : parts) {
        job.check();
        auto text = m_state->readPart(part);
        if (!text)
            return failure(text.error());
        texts[place] = std::move(*text);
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
    forEachMember(*text, [&](std::string_view key, chrome::Token token) {
        const bool isString = token.kind == chrome::Token::Kind::String;
        arguments.push_back(
            {chrome::decodeString(key), isString ? chrome::decodeString(token.raw) : std::string(token.raw), isString});
    });
    return arguments;
}

} // namespace stepscope
