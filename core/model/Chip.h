#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace stepscope {

/// What a profile records of its device beside the name and the memory, by which the device's peaks are found.
struct Chip {
    std::string architecture;          ///< Such as `9.0`, or `Ascend`.
    std::optional<std::int64_t> units; ///< Multiprocessors, compute units or cube cores.
    std::optional<std::int64_t> clockMhz;
};

/// An environment variable that the profiled process had.
struct Setting {
    std::string name;
    std::string value;
};

} // namespace stepscope
