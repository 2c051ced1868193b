#pragma once

#include <cstddef>
#include <cstdint>

/// Bounds on input, set above what real profiles hold. docs/limits.md says what happens past each.
namespace stepscope::limits {

inline constexpr std::size_t kJsonDepth = 256;
/// One event of a trace, or one row of a table.
inline constexpr std::size_t kRecordBytes = std::size_t{64} << 20;
/// Slice tracks, and also counters, in one rank.
inline constexpr std::size_t kTracks = 200'000;
inline constexpr std::uint32_t kLanes = 200'000;
inline constexpr std::size_t kSlices = 2'000'000'000;
inline constexpr std::int64_t kArchiveMembers = 2'000'000;
/// Strings and containers in one pickle, and also the values in its containers.
inline constexpr std::size_t kPickleValues = 2'000'000'000;
/// A file that is parsed as a whole, after decompression: an XPlane.
inline constexpr std::size_t kMessageBytes = std::size_t{4} << 30;
/// What SQLite may allocate, and each temporary file of a query's sorts and subqueries.
inline constexpr std::int64_t kQueryMemoryBytes = std::int64_t{4} << 30;
inline constexpr std::int64_t kQueryFileBytes = std::int64_t{32} << 30;
/// Compressed data may expand this many times, once past kInflatedGraceBytes.
inline constexpr std::int64_t kInflationRatio = 500;
inline constexpr std::int64_t kInflatedGraceBytes = std::int64_t{256} << 20;

} // namespace stepscope::limits
