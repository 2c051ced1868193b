#pragma once

#include "core/io/ByteSource.h"
#include "core/model/Slice.h"

namespace stepscope {

/// One place that arguments come from.
struct ArgsSource {
    enum class Kind : std::uint8_t {
        TraceFile, ///< An offset leads to an `args` object in a Chrome trace, which is read on demand.
        Cells,     ///< An offset leads to one cell for each key, in ArgsStore::bytes.
        Pair,      ///< An offset leads to two ArgsRefs in ArgsStore::bytes, whose arguments merge.
    };
    Kind kind = Kind::Cells;
    std::vector<std::string> keys;
    std::string path;
    std::string encoding; ///< That the import read the file in.
    FileStamp stamp;
    Checkpoints checkpoints;
};

struct ArgsStore {
    std::vector<ArgsSource> sources;
    FlatVector<char> bytes;

    /// Declares the keys of a table's rows, and returns the source to pass to addCells().
    [[nodiscard]] std::size_t addKeys(std::vector<std::string> keys);
    /// Stores one cell for each key. An empty cell is left out, and one that is a JSON number is given as a number.
    [[nodiscard]] ArgsRef addCells(std::size_t source, std::span<const std::string_view> cells);
    /// Where both have a key, the second's value counts.
    [[nodiscard]] ArgsRef merged(ArgsRef first, ArgsRef second);
};

inline constexpr int kArgsOffsetBits = 44;

[[nodiscard]] constexpr ArgsRef argsAt(std::size_t source, std::uint64_t offset)
{
    return static_cast<ArgsRef>((source + 1) << kArgsOffsetBits | offset);
}

} // namespace stepscope
