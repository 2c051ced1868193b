#include "core/base/IsA.h"
#include "core/model/Rank.h"

#include <boost/pfr/core.hpp>

namespace stepscope {
namespace {

/// What a value holds outside itself. By reflection, so that a new member cannot be forgotten.
template <typename T>
std::size_t heldBytes(const T& value)
{
    std::size_t bytes = 0;
    if constexpr (kIsA<T, FlatVector>) {
        bytes = value.size() * sizeof(typename T::value_type); // The pages beyond were never touched.
    } else if constexpr (kIsA<T, std::basic_string>) {
        bytes = value.capacity() > T().capacity() ? value.capacity() + 1 : 0;
    } else if constexpr (kIsA<T, std::vector>) {
        bytes = value.capacity() * sizeof(typename T::value_type);
        for (const auto& element : value)
            bytes += heldBytes(element);
    } else if constexpr (!std::is_trivially_copyable_v<T> && !kIsA<T, std::shared_ptr>) {
        boost::pfr::for_each_field(value, [&](const auto& member) { bytes += heldBytes(member); });
    }
    return bytes;
}

} // namespace

std::size_t Rank::memoryBytes() const
{
    return sizeof(Rank) + heldBytes(*this);
}

} // namespace stepscope
