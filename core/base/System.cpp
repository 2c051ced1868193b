#include "core/base/System.h"

#include <cstdlib>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __linux__
#include <sched.h>
#include <sys/mman.h>
#endif

namespace stepscope {

unsigned usableCores()
{
#ifdef __linux__
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0)
        return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
    return std::thread::hardware_concurrency();
}

void returnFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void keepLittleFreedMemory()
{
#ifdef __GLIBC__
    constexpr int kKeptBytes = 4 << 20;
    mallopt(M_TRIM_THRESHOLD, kKeptBytes);
    mallopt(M_MMAP_THRESHOLD, kKeptBytes);
#endif
}

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

void* growPages(void* data, std::size_t oldBytes, std::size_t newBytes)
{
    void* grown = data != nullptr ? mremap(data, oldBytes, newBytes, MREMAP_MAYMOVE)
                                  : mmap(nullptr, newBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (grown == MAP_FAILED)
        return nullptr;
    // A fault on a fresh 4 KiB page costs more than filling it.
    if (data == nullptr)
        madvise(grown, newBytes, MADV_HUGEPAGE);
    return grown;
}

void releasePages(void* data, std::size_t sizeBytes) noexcept
{
    munmap(data, sizeBytes);
}

#else

void* growPages(void* data, std::size_t /*oldBytes*/, std::size_t newBytes)
{
    return std::realloc(data, newBytes);
}

void releasePages(void* data, std::size_t /*sizeBytes*/) noexcept
{
    std::free(data);
}

#endif

} // namespace stepscope
