#pragma once

#include <cstddef>

// What this folder needs from the operating system. Every other system call is in core/io.
namespace stepscope {

/// A cluster's launcher binds each process to a few of the node's cores. 0 where the number is unknown.
[[nodiscard]] unsigned usableCores();

inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

/// Like realloc(), for multiples of kHugePageBytes, but without a copy where the system can. `data` may be null.
[[nodiscard]] void* growPages(void* data, std::size_t oldBytes, std::size_t newBytes);
void releasePages(void* data, std::size_t sizeBytes) noexcept;

/// Hands the heap's free pages back to the system. The allocator keeps those that lie below a block in use.
void returnFreedMemory();
/// For a program that lives long. Otherwise each thread's heap keeps up to 64 MiB, out of returnFreedMemory's reach.
void keepLittleFreedMemory();

} // namespace stepscope
