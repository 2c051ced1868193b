#include "core/io/File.h"

#include "core/base/FlatVector.h"
#include "core/io/Process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

namespace stepscope {
namespace {

tl::unexpected<Error> readFailure(const std::filesystem::path& path, int number)
{
    if (number == ENOENT)
        return failure(path, msg("There is no such file or folder."));
    return failure(path, msg("It cannot be read: %1.", std::generic_category().message(number)));
}

tl::unexpected<Error> writeFailure(const std::filesystem::path& path, int number)
{
    return failure(path, msg("It cannot be written: %1.", std::generic_category().message(number)));
}

FileStamp stampFrom(const struct stat& status)
{
    const auto nanoseconds = [](const timespec& time) {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U + time.tv_nsec);
    };
#ifdef __APPLE__
    return {status.st_size, nanoseconds(status.st_mtimespec), nanoseconds(status.st_ctimespec)};
#else
    return {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
#endif
}

/// As `/dev/stdout` and `/dev/fd/3` do. Replacing the file behind it would lose what its other writers put there.
bool leadsToDescriptor(std::filesystem::path path)
{
    for (std::error_code error; is_symlink(path, error); path = path.parent_path() / read_symlink(path, error)) {
        if (canonical(absolute(path, error).parent_path(), error).native().starts_with("/proc/"))
            return true;
    }
    return false;
}

} // namespace

Result<FileStamp> stampOf(const std::filesystem::path& path)
{
    struct stat status{};
    if (stat(path.c_str(), &status) != 0)
        return readFailure(path, errno);
    return stampFrom(status);
}

Result<std::shared_ptr<const InputFile>> InputFile::open(const std::filesystem::path& path)
{
    struct stat status{};
    if (stat(path.c_str(), &status) != 0)
        return readFailure(path, errno);
    if (!S_ISREG(status.st_mode))
        return failure(path, msg("It is not a regular file."));
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return readFailure(path, errno);
    auto file = std::make_shared<InputFile>(path, descriptor);
    if (fstat(descriptor, &status) != 0)
        return readFailure(path, errno);
    file->m_stamp = stampFrom(status);
    return file;
}

InputFile::InputFile(std::filesystem::path path, int descriptor) : m_path(std::move(path)), m_descriptor(descriptor) {}

InputFile::~InputFile()
{
    close(m_descriptor);
}

Result<std::size_t> InputFile::readAt(std::int64_t offset, std::span<char> out) const
{
    std::size_t done = 0;
    while (done < out.size()) {
        const ssize_t count = pread(m_descriptor, &out[done], out.size() - done, offset + static_cast<off_t>(done));
        if (count == 0)
            break;
        if (count > 0)
            done += static_cast<std::size_t>(count);
        else if (errno != EINTR)
            return readFailure(m_path, errno);
    }
    return done;
}

Result<std::shared_ptr<const char>> InputFile::map() const
{
    if (struct stat status{}; fstat(m_descriptor, &status) != 0 || status.st_uid != geteuid())
        return readFailure(m_path, EACCES);
    const auto size = static_cast<std::size_t>(m_stamp.sizeBytes);
    if (!areMappedFilesAllowed()) {
        const auto copy = std::make_shared<FlatVector<char>>();
        copy->resize(size);
        const auto count = readAt(0, *copy);
        if (count.value_or(0) != size)
            return readFailure(m_path, EIO);
        return std::shared_ptr<const char>(copy, copy->data());
    }
    void* data = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, m_descriptor, 0);
    if (data == MAP_FAILED)
        return readFailure(m_path, errno);
    return std::shared_ptr<const char>(static_cast<char*>(data), [size](char* start) { munmap(start, size); });
}

Result<std::string> readFile(const std::filesystem::path& path, std::size_t mostBytes)
{
    const auto file = InputFile::open(path);
    if (!file)
        return failure(file.error());
    std::string bytes(std::min(mostBytes, static_cast<std::size_t>((*file)->stamp().sizeBytes)), '\0');
    const auto count = (*file)->readAt(0, bytes);
    if (!count)
        return failure(count.error());
    bytes.resize(*count);
    return bytes;
}

Result<std::unique_ptr<AtomicFile>> AtomicFile::create(const std::filesystem::path& path)
{
    std::error_code error;
    std::filesystem::path target = path;
    if (const auto status = std::filesystem::status(path, error); std::filesystem::exists(status)) {
        if (!std::filesystem::is_regular_file(status) || leadsToDescriptor(path))
            return failure(path, msg("It cannot be replaced, because it is not a regular file."));
        using enum std::filesystem::perms;
        if ((status.permissions() & (owner_write | group_write | others_write)) == none ||
            access(path.c_str(), W_OK) != 0)
            return failure(path, msg("It is read-only, and is not replaced."));
        target = std::filesystem::canonical(path, error); // A link keeps pointing at the new content.
    }
    std::string temporary = (target.parent_path() / ".stepscope-XXXXXX").string().append(kPartialSuffix);
    const int descriptor = mkostemps(temporary.data(), static_cast<int>(kPartialSuffix.size()), O_CLOEXEC);
    if (descriptor < 0)
        return writeFailure(path, errno);
    return std::make_unique<AtomicFile>(target, temporary, descriptor);
}

AtomicFile::AtomicFile(std::filesystem::path path, std::filesystem::path temporary, int descriptor)
    : m_path(std::move(path)), m_temporary(std::move(temporary)), m_descriptor(descriptor)
{
}

AtomicFile::~AtomicFile()
{
    if (m_descriptor >= 0)
        close(m_descriptor);
    if (!m_temporary.empty())
        unlink(m_temporary.c_str());
}

void AtomicFile::write(std::string_view bytes)
{
    while (!bytes.empty() && !failed()) {
        const ssize_t count = ::write(m_descriptor, bytes.data(), bytes.size());
        if (count >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(count));
        else if (errno != EINTR)
            m_errorNumber = errno;
    }
}

Result<> AtomicFile::commit(Durability durability)
{
    if (failed())
        return writeFailure(m_path, m_errorNumber);
    if ((durability == Durability::Synced && fsync(m_descriptor) != 0) || close(std::exchange(m_descriptor, -1)) != 0 ||
        rename(m_temporary.c_str(), m_path.c_str()) != 0)
        return writeFailure(m_path, errno);
    m_temporary.clear();
    return {};
}

Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes)
{
    const auto file = AtomicFile::create(path);
    if (!file)
        return failure(file.error());
    (*file)->write(bytes);
    return (*file)->commit();
}

Result<> createPrivateFolder(const std::filesystem::path& path)
{
    std::filesystem::path part;
    std::error_code error;
    for (const std::filesystem::path& name : path) {
        part /= name;
        if (!std::filesystem::is_directory(part, error) && mkdir(part.c_str(), S_IRWXU) != 0 && errno != EEXIST)
            return writeFailure(path, errno);
    }
    if (!std::filesystem::is_directory(path, error))
        return writeFailure(path, ENOTDIR);
    return {};
}

std::filesystem::path cacheFolder()
{
    const auto setting = [](const char* name) {
        const char* value = std::getenv(name);
        return std::filesystem::path(value != nullptr ? value : "");
    };
    if (auto folder = setting("STEPSCOPE_CACHE_DIR"); !folder.empty())
        return folder;
    if (const auto folder = setting("XDG_CACHE_HOME"); folder.is_absolute())
        return folder / "stepscope";
    if (const auto home = setting("HOME"); home.is_absolute())
        return home / ".cache" / "stepscope";
    return "/tmp/stepscope-" + std::to_string(getuid());
}

std::filesystem::path programPath()
{
    std::error_code error;
    if (auto path = std::filesystem::read_symlink("/proc/self/exe", error); !error)
        return path;
    Dl_info info{};
    return dladdr(reinterpret_cast<void*>(&programPath), &info) != 0 ? info.dli_fname : "";
}

std::int64_t physicalMemoryBytes()
{
    return std::int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
}

} // namespace stepscope
