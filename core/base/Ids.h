#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace stepscope {

// Each id is a position in one table of one rank.
enum class StringId : std::uint32_t { Empty = 0 };
enum class LabelId : std::uint32_t {};
enum class DetailId : std::uint32_t { None = 0 };
enum class TrackId : std::uint32_t {};
enum class CounterId : std::uint32_t {};
enum class ClockId : std::uint32_t { Common = 0 };
/// Numbers a rank's slices track after track.
enum class SliceId : std::uint32_t { None = 0xffffffff };

template <typename Id>
    requires std::is_enum_v<Id>
[[nodiscard]] constexpr std::size_t indexOf(Id id)
{
    return static_cast<std::size_t>(id);
}

} // namespace stepscope
