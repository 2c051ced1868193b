#pragma once

#include "core/import/vocabulary/DataTypes.h"
#include "core/model/Rank.h"

namespace stepscope {

using Sizes = std::vector<std::int64_t>;

/// One argument or result of a call.
struct CallTensor {
    Sizes sizes; ///< Empty for a scalar, a list, and what is no tensor.
    Sizes strides;
    vocabulary::DataType type;
    vocabulary::Storage storage = vocabulary::Storage::Plain;
    std::string_view value; ///< Of an argument that is no tensor: `True`, `2,2`.

    [[nodiscard]] double elements() const;
    /// Of what is stored: an axis that is only expanded does not count.
    [[nodiscard]] double bytes() const;
};

/// Each list has at least one entry, which may be empty.
struct CallTensors {
    std::vector<CallTensor> inputs;
    std::vector<CallTensor> outputs;
};

/// Empty where the shapes are missing, cut or absurd. Views last as long as the rank.
[[nodiscard]] std::optional<CallTensors> tensorsOf(const Rank& rank, const Detail& detail);

/// `2,2` gives two numbers. Empty where one is no integer.
[[nodiscard]] std::optional<Sizes> parseSizes(std::string_view text);

} // namespace stepscope
