#include "core/io/Spool.h"

#include <fcntl.h>
#include <unistd.h>

namespace stepscope {

std::shared_ptr<const InputFile> spooled(ByteSource& source)
{
    std::error_code error;
    std::string path = std::filesystem::temp_directory_path(error) / "stepscope-XXXXXX";
    const int descriptor = error ? -1 : mkostemp(path.data(), O_CLOEXEC);
    if (descriptor < 0)
        return nullptr;
    unlink(path.c_str());
    auto file = std::make_shared<const InputFile>(path, descriptor);
    std::string buffer(1 << 20, '\0');
    while (const std::size_t count = source.read(buffer)) {
        if (write(descriptor, buffer.data(), count) != static_cast<ssize_t>(count))
            return nullptr;
    }
    return file;
}

} // namespace stepscope
