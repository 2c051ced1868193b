#include "core/io/PlainLines.h"

#include "core/base/Text.h"

namespace stepscope {
namespace {

void copyUndecorated(std::string_view line, std::string& plain)
{
    plain.clear();
    for (const char character : line) {
        const bool followsSeparator = plain.ends_with(',') || plain.ends_with(';');
        if (character != '"' && (character != ' ' || !followsSeparator))
            plain += character;
    }
}

} // namespace

Result<> readPlainLines(const std::filesystem::path& path, Diagnostics& diagnostics, const Job& job,
                        std::string_view expected, const std::function<bool(std::string_view)>& use)
{
    std::string plain;
    return readLines(path, diagnostics, job, expected, [&](std::string_view line) {
        if (contains(line, "\"") || contains(line, ", ") || contains(line, "; ")) {
            copyUndecorated(line, plain);
            line = plain;
        }
        line = line.substr(0, line.find_last_not_of(",; \t") + 1);
        return line.empty() || use(line);
    });
}

} // namespace stepscope
