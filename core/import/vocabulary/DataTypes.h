#pragma once

#include <cstdint>
#include <string_view>

namespace stepscope::vocabulary {

/// The types for which a device has a peak of its own, from the slowest on.
enum class Precision : std::uint8_t { Fp64, Fp32, Tf32, Fp16, Fp8, Int8, Fp4, None };
inline constexpr auto kPrecisionCount = static_cast<std::size_t>(Precision::None);

struct DataType {
    std::string_view name; ///< Such as `bf16`. Empty for what is no tensor, or of an unknown type.
    int bytes = 0;
    Precision precision = Precision::None;
    int packed = 1; ///< The values in one element.
};

/// From any producer's spelling, such as `c10::BFloat16` or `DT_BF16`.
[[nodiscard]] DataType dataTypeNamed(std::string_view spelling);

/// The type in which a matrix kernel computes, where its name tells.
[[nodiscard]] DataType dataTypeOfKernel(std::string_view kernelName);

/// How a tensor's stored shape stands for its logical one.
enum class Storage : std::uint8_t {
    Plain,
    ChannelsLast,
    Blocked,       ///< A matrix of M × N as [N / n, M / m, m, n].
    ChannelBlocks, ///< An image whose channels are its second and last axes.
    VolumeBlocks,  ///< A volume whose channels are its third and last axes.
};
[[nodiscard]] Storage storageNamed(std::string_view format);

} // namespace stepscope::vocabulary
