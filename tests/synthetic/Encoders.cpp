#include "tests/synthetic/Encoders.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <fstream>
#include <memory>

namespace stepscope::test {

void writeFiles(const Files& files, const std::filesystem::path& folder)
{
    for (const auto& [name, bytes] : files) {
        std::filesystem::create_directories((folder / name).parent_path());
        std::ofstream(folder / name, std::ios::binary) << bytes;
    }
}

Files inFolder(const std::string& folder, const Files& files)
{
    Files moved;
    for (const auto& [name, bytes] : files)
        moved[fmt::format("{}/{}", folder, name)] = bytes;
    return moved;
}

std::string databaseBytes(const std::string& sql)
{
    sqlite3* handle = nullptr;
    sqlite3_open(":memory:", &handle);
    const std::unique_ptr<sqlite3, int (*)(sqlite3*)> owner(handle, sqlite3_close);
    if (sqlite3_exec(handle, ("PRAGMA page_size = 512;" + sql).c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
        throw std::runtime_error(sqlite3_errmsg(handle));
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(sqlite3_serialize(handle, "main", &size, 0),
                                                                sqlite3_free);
    return {bytes.get(), bytes.get() + size};
}

std::string archiveBytes(const Files& files, std::string_view format)
{
    std::string bytes;
    archive* writer = archive_write_new();
    archive_write_set_format_by_name(writer, format == "zip" ? "zip" : format.starts_with("tar") ? "gnutar" : "raw");
    if (format.ends_with("xz"))
        archive_write_add_filter_xz(writer);
    if (format.ends_with("zst"))
        archive_write_add_filter_zstd(writer);
    if (format.ends_with("gz")) {
        archive_write_add_filter_gzip(writer);
        archive_write_set_options(writer, "gzip:!timestamp,gzip:compression-level=3");
    }
    archive_write_set_bytes_in_last_block(writer, 1);
    const auto append = [](archive*, void* out, const void* data, std::size_t size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &bytes, nullptr, append, nullptr);
    for (const auto& [name, content] : files) {
        const bool isLink = content.starts_with("->");
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_mode(entry, (isLink ? AE_IFLNK : AE_IFREG) | 0644);
        archive_entry_set_symlink(entry, isLink ? content.c_str() + 2 : nullptr);
        archive_entry_set_size(entry, isLink ? 0 : std::ssize(content));
        archive_write_header(writer, entry);
        archive_write_data(writer, content.data(), isLink ? 0 : content.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes;
}

std::string gzipBytes(const std::string& bytes)
{
    return archiveBytes({{"data", bytes}}, "gz");
}

std::string npyBytes(std::string_view type, std::string_view shape, std::string_view data, int version)
{
    const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': {}, }}\n", type, shape);
    std::string bytes = "\x93NUMPY";
    bytes += {static_cast<char>(version), '\0', static_cast<char>(header.size())};
    return bytes.append(version == 1 ? 1 : 3, '\0').append(header).append(data);
}

std::string utf16Bytes(std::u16string_view text, bool bigEndian)
{
    std::string bytes;
    for (const char16_t unit : u"\ufeff" + std::u16string(text))
        bytes += {static_cast<char>(bigEndian ? unit >> 8 : unit), static_cast<char>(bigEndian ? unit : unit >> 8)};
    return bytes;
}

} // namespace stepscope::test
