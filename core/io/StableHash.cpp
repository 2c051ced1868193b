#include "core/io/StableHash.h"

#include <xxhash.h>
#ifdef STEPSCOPE_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

namespace stepscope {

std::uint64_t stableHash(std::string_view bytes)
{
    return XXH3_64bits(bytes.data(), bytes.size());
}

} // namespace stepscope
