#include "core/base/FlatVector.h"

#include <cstdlib>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace stepscope {
namespace {

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define STEPSCOPE_MAPS_BLOCKS
// A fault on a fresh 4 KiB page costs more than filling it, so large blocks ask for huge pages.
constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
constexpr std::size_t kMappedFromBytes = kHugePageBytes;

void* growMapping(const Block& block, std::size_t newBytes, std::size_t usedBytes)
{
    if (block.sizeBytes >= kMappedFromBytes) {
        void* moved = mremap(block.data, block.sizeBytes, newBytes, MREMAP_MAYMOVE);
        return moved == MAP_FAILED ? nullptr : moved;
    }
    void* fresh = mmap(nullptr, newBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (fresh == MAP_FAILED)
        return nullptr;
    madvise(fresh, newBytes, MADV_HUGEPAGE);
    if (usedBytes != 0)
        std::memcpy(fresh, block.data, usedBytes);
    std::free(block.data);
    return fresh;
}
#endif

} // namespace

void Block::grow(std::size_t wantedBytes, [[maybe_unused]] std::size_t usedBytes)
{
    assert(sizeBytes != 0 || usedBytes == 0); // A view cannot grow.
    if (sizeBytes == 0)
        data = nullptr;
    std::size_t newBytes = std::max(wantedBytes, sizeBytes * 2);
    void* grown = nullptr;
#ifdef STEPSCOPE_MAPS_BLOCKS
    if (newBytes >= kMappedFromBytes || wantedBytes > kMappedFromBytes / 2) {
        newBytes = (newBytes + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes;
        grown = growMapping(*this, newBytes, usedBytes);
    } else
#endif
    {
        grown = std::realloc(data, newBytes);
    }
    if (grown == nullptr)
        throw std::bad_alloc();
    data = grown;
    sizeBytes = newBytes;
}

void Block::release() noexcept
{
#ifdef STEPSCOPE_MAPS_BLOCKS
    if (sizeBytes >= kMappedFromBytes) {
        munmap(data, sizeBytes);
        return;
    }
#endif
    if (sizeBytes != 0)
        std::free(data);
}

} // namespace stepscope
