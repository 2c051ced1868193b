#include "core/base/FlatVector.h"

#include "core/base/System.h"

#include <cstdlib>
#include <new>

namespace stepscope {
namespace {

/// Blocks of a huge page or more are pages of their own; smaller ones lie on the heap.
void* movedToPages(const Block& block, std::size_t newBytes, std::size_t usedBytes)
{
    if (block.sizeBytes >= kHugePageBytes)
        return growPages(block.data, block.sizeBytes, newBytes);
    void* fresh = growPages(nullptr, 0, newBytes);
    if (fresh == nullptr)
        return nullptr;
    if (usedBytes != 0)
        std::memcpy(fresh, block.data, usedBytes);
    std::free(block.data);
    return fresh;
}

} // namespace

void Block::grow(std::size_t wantedBytes, std::size_t usedBytes)
{
    assert(sizeBytes != 0 || usedBytes == 0); // A view cannot grow.
    if (sizeBytes == 0)
        data = nullptr;
    std::size_t newBytes = std::max(wantedBytes, sizeBytes * 2);
    const bool isLarge = newBytes >= kHugePageBytes || wantedBytes > kHugePageBytes / 2;
    if (isLarge)
        newBytes = (newBytes + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes;
    void* grown = isLarge ? movedToPages(*this, newBytes, usedBytes) : std::realloc(data, newBytes);
    if (grown == nullptr)
        throw std::bad_alloc();
    data = grown;
    sizeBytes = newBytes;
}

void Block::release() noexcept
{
    if (sizeBytes >= kHugePageBytes)
        releasePages(data, sizeBytes);
    else if (sizeBytes != 0)
        std::free(data);
}

} // namespace stepscope
