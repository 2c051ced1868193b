#include "core/io/TextReader.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/io/Spelling.h"

namespace stepscope {

TextReader::TextReader(std::unique_ptr<ByteSource> source, Diagnostics& diagnostics, Job job)
    : m_source(std::move(source)), m_diagnostics(&diagnostics), m_job(std::move(job)),
      m_decoder(m_job.encoding(), "windows-1252")
{
}

Result<TextReader> TextReader::open(const std::filesystem::path& path, Diagnostics& diagnostics, const Job& job)
{
    auto source = ByteSource::open(path);
    if (!source)
        return failure(source.error());
    return TextReader(std::move(*source), diagnostics, job);
}

void TextReader::readBlock()
{
    // A block grows with an unfinished record, so that scanning it again stays linear. A small file gets a small one.
    constexpr std::int64_t kBlockBytes = 256 << 10;
    const auto usual = static_cast<std::size_t>(std::min(kBlockBytes, m_source->file().stamp().sizeBytes * 4 + 4096));
    const std::size_t wanted = std::max(usual, m_raw.size() + m_text.size());
    const std::size_t kept = m_raw.size();
    m_raw.resize(kept + wanted);
    const std::size_t count = m_source->read(std::span(m_raw).subspan(kept));
    m_raw.resize(kept + count);
    m_decoder.decode(m_raw, kept);
    m_ended = count < wanted;
    m_job.advance(m_source->fileOffset() - std::exchange(m_reportedBytes, m_source->fileOffset()));

    if (!std::exchange(m_started, true)) {
        if (m_raw.starts_with("\xef\xbb\xbf"))
            m_raw.erase(0, 3);
        // Where lines end in CR, quoted cells may still hold LF.
        const std::string_view firstLine = std::string_view(m_raw).substr(0, m_raw.find('\n'));
        m_endsLinesWithReturn = contains(trimmed(firstLine), "\r");
    }
    if (m_endsLinesWithReturn || m_raw.find('\n') == std::string::npos)
        std::replace(m_raw.begin(), m_raw.end() - (m_ended || m_raw.empty() ? 0 : 1), '\r', '\n');
    const bool damaged = m_ended && !m_source->fault().empty();
    if (damaged)
        reject("cut-short", m_source->fault());

    const std::size_t whole = m_ended && !damaged ? m_raw.size() : m_raw.rfind('\n') + 1;
    m_text.append(m_raw, 0, whole);
    m_raw.erase(0, whole);
}

bool TextReader::readMore(std::size_t mostBytes)
{
    m_text.erase(0, std::exchange(m_consumed, 0));
    const std::size_t before = m_text.size();
    while (!m_ended && m_text.size() == before) {
        if (m_text.size() + m_raw.size() > mostBytes) {
            reject("record-too-long", msg("A record is longer than %1; the rest of the file was not read.",
                                          formatBytes(static_cast<std::int64_t>(mostBytes))));
            m_ended = true;
            m_text.clear();
            return false;
        }
        readBlock();
    }
    return m_text.size() > before;
}

void TextReader::reject(std::string_view code, Message message)
{
    if (m_firstRejection.empty())
        m_firstRejection = message;
    m_diagnostics->warn(code, path(), std::move(message));
}

Result<> TextReader::outcome(std::int64_t usedRecords) const
{
    if (usedRecords == 0 && !m_firstRejection.empty())
        return failure(path(), m_firstRejection);
    return {};
}

Result<> TextReader::forEachLine(std::string_view expected, const std::function<bool(std::string_view)>& use)
{
    std::int64_t number = 0;
    std::int64_t used = 0;
    while (readMore(limits::kRecordBytes)) {
        std::string_view rest = m_text;
        consume(rest.size());
        while (!rest.empty()) {
            const std::string_view line = trimmed(takeUntil(rest, '\n'));
            ++number;
            if (line.empty())
                continue;
            if (const std::string_view time = roundedTimeIn(line); !time.empty())
                reject("rounded-timestamps", timeLostDigits(number, excerpt(time)));
            else if (use(line))
                ++used;
            else
                reject("bad-line", msg("Line %1 is not of the form “%2”: %3", number, expected, excerpt(line)));
        }
    }
    return outcome(used);
}

Result<> readLines(const std::filesystem::path& path, Diagnostics& diagnostics, const Job& job,
                   std::string_view expected, const std::function<bool(std::string_view)>& use)
{
    auto reader = TextReader::open(path, diagnostics, job);
    return reader ? reader->forEachLine(expected, use) : failure(reader.error());
}

Result<std::string> readText(const std::filesystem::path& path, std::size_t mostBytes, const Job& job)
{
    Diagnostics ignored; // outcome() gives the first of them.
    auto reader = TextReader::open(path, ignored, job);
    if (!reader)
        return failure(reader.error());
    while (reader->readMore(mostBytes)) {
    }
    if (const auto outcome = reader->outcome(0); !outcome)
        return failure(outcome.error());
    return std::string(reader->pending().begin(), reader->pending().end());
}

std::string_view takeUntil(std::string_view& text, char separator)
{
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return taken;
}

std::string_view takeWord(std::string_view& text)
{
    const auto isBlank = [](char character) { return character == ' ' || character == '\t'; };
    const auto first = std::ranges::find_if_not(text, isBlank);
    const auto last = std::find_if(first, text.end(), isBlank);
    text = {last, text.end()};
    return {first, last};
}

std::string excerpt(std::string_view text)
{
    constexpr std::size_t kLongest = 60;
    return validUtf8(text.substr(0, kLongest)) + (text.size() > kLongest ? "…" : "");
}

} // namespace stepscope
