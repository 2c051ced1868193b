#include "core/io/MemoryLimit.h"

#include "core/base/Text.h"
#include "core/io/File.h"

#include <fstream>

namespace stepscope {

std::int64_t usableMemoryBytes(const std::filesystem::path& root)
{
    std::int64_t leastBytes = physicalMemoryBytes();
    std::ifstream groups(root / "proc/self/cgroup");
    // Each line is `ID:CONTROLLERS:PATH`. Version 2 names no controllers.
    for (std::string line; std::getline(groups, line);) {
        std::string_view group = line;
        group.remove_prefix(group.find(':') + 1);
        const std::string_view controllers = takeUntil(group, ':');
        if (!controllers.empty() && !contains(controllers, "memory"))
            continue;
        std::filesystem::path folder = root / "sys/fs/cgroup" / controllers;
        for (const std::string_view level : split(group, '/')) {
            folder /= level;
            std::ifstream limit(folder / (controllers.empty() ? "memory.max" : "memory.limit_in_bytes"));
            if (std::int64_t bytes = 0; limit >> bytes)
                leastBytes = std::min(leastBytes, bytes);
        }
    }
    return leastBytes;
}

} // namespace stepscope
