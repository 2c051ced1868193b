#pragma once

#include "core/analysis/ranks/RankComparison.h"

namespace stepscope {

/// A link with under half the bandwidth of its like: those of one transport, at sizes within a factor of two.
struct SlowLink {
    LinkRow row;
    double usualBytesPerSecond = 0;
    TimeNs lossNs = 0; ///< In a step, against the usual bandwidth.
};

/// The one that loses the most time, if that is 1% of the step.
[[nodiscard]] std::optional<SlowLink> slowestLink(const RankComparison& comparison);

/// Collectives of one group that take longer than they should.
struct SlowCollectives {
    enum class Fault : std::uint8_t {
        BelowItsLike, ///< Under half the bus bandwidth of the other groups of its size and name.
        LowBandwidth, ///< Large messages at a rate that no interconnect of accelerators is as slow as.
        SmallMessages,
        Retransmissions,
    };

    Fault fault = Fault::LowBandwidth;
    Collective longest;     ///< It gives the rank, the group and the kind.
    std::int64_t count = 0; ///< On that rank, in a step.
    std::int64_t bytes = 0; ///< Their mean size.
    double busBytesPerSecond = 0;
    double usualBytesPerSecond = 0;
    TimeNs lossNs = 0; ///< In a step, and where no kernel computes.
};

/// Those that lose the most time, if that is 1% of the step. `explained` is a link whose group needs no other finding.
[[nodiscard]] std::optional<SlowCollectives> slowestCollectives(const RankComparison& comparison,
                                                                const std::optional<SlowLink>& explained);

} // namespace stepscope
