#pragma once

#include "core/base/Diagnostics.h"
#include "core/base/Job.h"
#include "core/io/Encoding.h"

namespace stepscope {

/// Streams a text file as UTF-8, whether it is plain or compressed, and whatever its encoding and line ends. It
/// advances the job by the bytes of the file, and reports damage as diagnostics.
class TextReader {
public:
    [[nodiscard]] static Result<TextReader> open(const std::filesystem::path& path, Diagnostics& diagnostics,
                                                 const Job& job);

    /// Calls `use` with each line that is not blank, trimmed. A line for which it returns false is reported as not
    /// being of the form `expected`, and one with a rounded timestamp is reported in its place. Fails where there are
    /// lines and none was used.
    [[nodiscard]] Result<> forEachLine(std::string_view expected, const std::function<bool(std::string_view)>& use);

    /// What was read and not yet consumed: whole lines, except at the end of the file. It may be changed in place.
    [[nodiscard]] std::span<char> pending() { return std::span(m_text).subspan(m_consumed); }
    void consume(std::size_t count) { m_consumed += count; }
    /// Adds to pending(), which moves. False at the end of the file, and where one record passes `mostBytes`.
    [[nodiscard]] bool readMore(std::size_t mostBytes);

    /// Reports a record that cannot be used.
    void reject(std::string_view code, Message message);
    /// The first rejection as an error, where `usedRecords` is 0.
    [[nodiscard]] Result<> outcome(std::int64_t usedRecords) const;

    [[nodiscard]] const std::filesystem::path& path() const { return m_source->file().path(); }
    [[nodiscard]] Diagnostics& diagnostics() const { return *m_diagnostics; }

private:
    TextReader(std::unique_ptr<ByteSource> source, Diagnostics& diagnostics, Job job);
    void readBlock();

    std::unique_ptr<ByteSource> m_source;
    Diagnostics* m_diagnostics;
    Job m_job;
    TextDecoder m_decoder;
    std::string m_raw; ///< Read, but not yet pending: the start of a line.
    std::string m_text;
    std::size_t m_consumed = 0;
    std::int64_t m_reportedBytes = 0;
    bool m_started = false;
    bool m_ended = false;
    bool m_endsLinesWithReturn = false;
    Message m_firstRejection;
};

/// Opens a file for TextReader::forEachLine().
[[nodiscard]] Result<> readLines(const std::filesystem::path& path, Diagnostics& diagnostics, const Job& job,
                                 std::string_view expected, const std::function<bool(std::string_view)>& use);

/// A whole text file as UTF-8. Damage, and a size past `mostBytes`, are errors.
[[nodiscard]] Result<std::string> readText(const std::filesystem::path& path, std::size_t mostBytes,
                                           const Job& job = {});

/// Takes the text before the first `separator` off `text`, and the separator too.
[[nodiscard]] std::string_view takeUntil(std::string_view& text, char separator);
/// Takes the first run of characters that are not blank off `text`.
[[nodiscard]] std::string_view takeWord(std::string_view& text);
/// The start of a text from a file, short enough for a message.
[[nodiscard]] std::string excerpt(std::string_view text);

} // namespace stepscope
