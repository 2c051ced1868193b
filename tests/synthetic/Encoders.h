#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

// Writers of the containers that profiles come in.
namespace stepscope::test {

/// Relative paths and their bytes.
using Files = std::map<std::string, std::string>;

void writeFiles(const Files& files, const std::filesystem::path& folder);
/// The same files in a subfolder.
[[nodiscard]] Files inFolder(const std::string& folder, const Files& files);

/// The bytes of the SQLite database that a script makes.
[[nodiscard]] std::string databaseBytes(const std::string& sql);
/// `format` is `zip`, `tar`, or a compression (`gz`, `xz`, `zst`) after `tar.` or alone for one file. Bytes that start
/// with `->` make a link to the rest.
[[nodiscard]] std::string archiveBytes(const Files& files, std::string_view format);
/// One gzip member.
[[nodiscard]] std::string gzipBytes(const std::string& bytes);
/// `shape` is a Python tuple.
[[nodiscard]] std::string npyBytes(std::string_view type, std::string_view shape, std::string_view data,
                                   int version = 1);
/// With a byte-order mark.
[[nodiscard]] std::string utf16Bytes(std::u16string_view text, bool bigEndian = false);

/// The values' bytes in this machine's order.
template <typename Value>
[[nodiscard]] std::string rawBytes(std::initializer_list<Value> values)
{
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(Value)};
}

} // namespace stepscope::test
