#include "core/query/SqlConnection.h"

#include "core/base/Limits.h"
#include "core/base/Units.h"
#include "core/query/Schema.h"
#include "core/query/SqlFunctions.h"

#include <sqlite3.h>

namespace stepscope {
namespace {

/// Statements that change nothing can still reach files: ATTACH, VACUUM INTO and some pragmas do.
int authorize(void* /*data*/, int action, const char* /*a*/, const char* name, const char* /*c*/, const char* /*d*/)
{
    const bool isRefused = action == SQLITE_ATTACH || action == SQLITE_DETACH || action == SQLITE_PRAGMA ||
                           action == SQLITE_TRANSACTION || (action == SQLITE_FUNCTION && !isAllowedFunction(name));
    return isRefused ? SQLITE_DENY : SQLITE_OK;
}

/// SQLite has no limit for the temporary files of sorts and subqueries, so these are its own files with one.
class LimitedFiles {
public:
    static const char* registeredName()
    {
        static sqlite3_vfs limited = [] {
            sqlite3_vfs files = *sqlite3_vfs_find(nullptr);
            files.zName = "stepscope-query";
            files.szOsFile += static_cast<int>(sizeof(Methods));
            files.xOpen = open;
            return files;
        }();
        sqlite3_vfs_register(&limited, 0);
        return limited.zName;
    }

private:
    struct Methods : sqlite3_io_methods {
        const sqlite3_io_methods* usual;
    };

    static int open(sqlite3_vfs* limited, const char* name, sqlite3_file* file, int flags, int* openedFlags)
    {
        sqlite3_vfs* usual = sqlite3_vfs_find(nullptr);
        const int status = usual->xOpen(usual, name, file, flags, openedFlags);
        if (status != SQLITE_OK)
            return status;
        void* room = reinterpret_cast<char*>(file) + limited->szOsFile - sizeof(Methods);
        auto* methods = new (room) Methods{*file->pMethods, file->pMethods};
        methods->xWrite = write;
        methods->iVersion = 1; // Later versions let a sort map its file and write there.
        file->pMethods = methods;
        return status;
    }

    static int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset)
    {
        if (offset + count > limits::kQueryFileBytes)
            return SQLITE_FULL;
        return static_cast<const Methods*>(file->pMethods)->usual->xWrite(file, bytes, count, offset);
    }
};

std::string temporaryFolder()
{
    for (const char* variable : {"SQLITE_TMPDIR", "TMPDIR"}) {
        if (const char* folder = std::getenv(variable))
            return folder;
    }
    return "/var/tmp";
}

} // namespace

SqlConnection openSqlConnection(SqlSource& source)
{
    sqlite3_hard_heap_limit64(limits::kQueryMemoryBytes);
    sqlite3* handle = nullptr;
    const int opened = sqlite3_open_v2(":memory:", &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                                       LimitedFiles::registeredName());
    SqlConnection database(handle, sqlite3_close);
    if (opened != SQLITE_OK)
        throw std::bad_alloc();
    sqlite3_limit(handle, SQLITE_LIMIT_WORKER_THREADS, static_cast<int>(workerCount()) - 1);
    addVirtualTables(handle, source);
    addSqlFunctions(handle);
    sqlite3_set_authorizer(handle, authorize, nullptr);
    constexpr int kStepsBetweenChecks = 10'000;
    sqlite3_progress_handler(
        handle, kStepsBetweenChecks,
        [](void* data) { return static_cast<SqlSource*>(data)->job.isCancelled() ? 1 : 0; }, &source);
    return database;
}

Error sqlError(sqlite3* database, int status, const SqlSource& source)
{
    try {
        if (source.pending)
            std::rethrow_exception(source.pending);
    } catch (const UnreadableCell& cell) {
        return cell.error;
    }
    source.job.check();
    if (status == SQLITE_NOMEM)
        return {"SQL", msg("The query needs more memory than is free, or than its limit of %1. Narrow its rows.",
                           formatBytes(limits::kQueryMemoryBytes))};
    if (status == SQLITE_FULL || status == SQLITE_IOERR || status == SQLITE_CANTOPEN)
        return {
            temporaryFolder(),
            msg("The query's temporary file cannot be written: the disk is full, or the file passed its limit of %1. Narrow its rows, or name another folder in TMPDIR.",
                formatBytes(limits::kQueryFileBytes))};
    return {{}, verbatim(sqlite3_errmsg(database))};
}

} // namespace stepscope
