#pragma once

#include "core/base/Result.h"

#include <cstdint>
#include <map>

namespace stepscope {

enum class Severity : std::uint8_t { Info, Warning, Error };

/// `info`, `warning` or `error`.
[[nodiscard]] std::string_view severityKey(Severity severity);

/// One kind of problem in one file. The message describes its first occurrence.
struct Diagnostic {
    Severity severity = Severity::Warning;
    std::string code; ///< Stable and in kebab case, such as `cut-short`.
    std::string file;
    Message message;
    std::int64_t count = 1;
};

/// Collects diagnostics in order of first occurrence, counting the repeats of a code in a file. Not thread-safe.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void add(const std::vector<Diagnostic>& diagnostics);
    void info(std::string_view code, const std::filesystem::path& file, Message message, std::int64_t count = 1);
    void warn(std::string_view code, const std::filesystem::path& file, Message message, std::int64_t count = 1);
    /// A file that could not be used at all, while the rest goes on.
    void skipped(const Error& error);

    [[nodiscard]] const std::vector<Diagnostic>& all() const { return m_all; }

private:
    std::vector<Diagnostic> m_all;
    std::map<std::pair<std::string, std::string>, std::size_t> m_places;
};

} // namespace stepscope
