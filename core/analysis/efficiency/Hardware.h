#pragma once

#include "core/base/Result.h"
#include "core/import/vocabulary/DataTypes.h"
#include "core/model/Rank.h"

namespace stepscope {

/// Dense operations and bytes each second. What is not known is empty.
struct Peaks {
    std::array<std::optional<double>, vocabulary::kPrecisionCount> flopsPerSecond;
    std::optional<double> bytesPerSecond;

    [[nodiscard]] std::optional<double> of(vocabulary::Precision precision) const
    {
        return precision == vocabulary::Precision::None ? std::nullopt : flopsPerSecond[indexOf(precision)];
    }
};

/// One row of a hardware file. A condition that is empty holds for any device.
struct HardwareRow {
    std::string name;
    std::string device; ///< Patterns for the recorded name, as in the vocabulary.
    std::string architecture;
    std::optional<double> units;
    std::optional<double> memoryGib;
    std::optional<double> clockMhz; ///< At which the peaks hold. They follow a recorded clock.
    Peaks peaks;
    std::string source;
};

/// The user's own rows, which stand above the built-in ones.
struct Hardware {
    std::vector<HardwareRow> rows;

    /// The error names the line and the field.
    [[nodiscard]] static Result<Hardware> read(const std::filesystem::path& file);
};

struct DeviceLimits {
    std::string name;
    Peaks peaks;
    Message basis; ///< Where the peaks come from, or that there are none.
};

/// `fastestBytesPerSecond` is what the rank's large kernels reach. It decides between chips that differ only in their
/// memory, which no profile tells apart.
[[nodiscard]] DeviceLimits limitsOf(const Rank& rank, const Hardware& hardware,
                                    std::optional<double> fastestBytesPerSecond);

/// `fp32`, `fp16` and so on: the columns of a hardware file.
[[nodiscard]] std::string_view precisionKey(vocabulary::Precision precision);

} // namespace stepscope
