#pragma once

#include "core/base/Message.h"
#include "core/base/Time.h"

#include <optional>

namespace stepscope {

enum class StepSource : std::uint8_t {
    Marker,   ///< A slice on the host: the profiler's own marker, or one that the user chose.
    Trace,    ///< The device's own record.
    Engine,   ///< A serving engine's iteration.
    Inferred, ///< From a name that comes once an iteration.
};

enum class StepKind : std::uint8_t { None, Prefill, Decode, Mixed };

/// What a serving engine says about one iteration.
struct Iteration {
    StepKind kind = StepKind::None;
    std::optional<std::int64_t> requests;
    std::optional<std::int64_t> tokens;
};

struct Step {
    std::int64_t number = 0;
    /// Its window, which follows the device. An importer gives the marker here, and the builder makes the window of it.
    TimeRange range;
    // Where the producer records them.
    std::optional<TimeNs> iterationIntervalNs;
    std::optional<TimeNs> forwardBackwardNs;
    std::optional<TimeNs> tailNs;
    std::optional<TimeNs> reduceNs; ///< The sum of the step trace's reduces.

    /// The builder sets the rest, unless the step was stored with them and says so here.
    bool isSettled = false;
    TimeRange marker; ///< The step owns the device work that was launched within it.
    StepSource source = StepSource::Marker;
    Iteration iteration;
    bool isCutShort = false;   ///< No next marker ends it, and the recording ends early in it.
    bool lacksKernels = false; ///< Other steps have kernels, and none was recorded for this one.

    /// How far the device is behind the host at the step's end.
    [[nodiscard]] TimeNs lagNs() const { return range.endNs - marker.endNs; }
};

/// `marker`, `trace`, `engine` or `inferred`.
[[nodiscard]] std::string_view sourceKey(StepSource source);
[[nodiscard]] Message sourceTitle(StepSource source);
[[nodiscard]] StepSource sourceFromKey(std::string_view key);

/// `prefill`, `decode`, `mixed`, or empty.
[[nodiscard]] std::string_view kindKey(StepKind kind);
[[nodiscard]] Message kindTitle(StepKind kind);
[[nodiscard]] StepKind kindFromKey(std::string_view key);

} // namespace stepscope
