#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

// The files that SQLite keeps beside a database while it writes, and that a killed writer leaves there.
namespace stepscope {

/// Holds committed changes that the database itself lacks.
inline constexpr std::string_view kWriteAheadLog = "-wal";
/// Shows that the database holds changes that were never committed.
inline constexpr std::string_view kRollbackJournal = "-journal";

/// The log with that ending beside a database, or beside the file that it is a link to. Empty where none is in force.
[[nodiscard]] std::optional<std::filesystem::path> logOfDatabase(const std::filesystem::path& database,
                                                                 std::string_view ending);

/// A database and its write-ahead log in a temporary folder, since SQLite writes beside them to read the log. The
/// folder goes with this object; what has them open can still read them.
class DatabaseCopy {
public:
    DatabaseCopy(const std::filesystem::path& database, const std::filesystem::path& log);
    DatabaseCopy(const DatabaseCopy&) = delete;
    DatabaseCopy& operator=(const DatabaseCopy&) = delete;
    ~DatabaseCopy();

    /// Empty where they could not be copied.
    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_folder;
    std::filesystem::path m_path;
};

} // namespace stepscope
