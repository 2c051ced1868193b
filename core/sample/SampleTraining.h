#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// What is wrong with a synthetic training run. With the defaults it is healthy: the device never waits, and
/// communication hides behind compute. Times are for each step unless said otherwise.
struct SampleFaults {
    TimeNs inputWaitNs = 0;  ///< The data loader keeps the host.
    TimeNs hostWorkNs = 0;   ///< A slow host operator before the first kernel.
    TimeNs blockingNs = 0;   ///< `.item()` drains the device, and the host then works this long.
    TimeNs allocationNs = 0; ///< A device allocation before the first kernel.
    TimeNs compileNs = 0;    ///< Once, in step 4, whose shapes differ.
    TimeNs stragglerNs = 0;  ///< Rank 1 computes this much longer.
    TimeNs exposedNs = 0;    ///< A last collective with no compute beside it.
    TimeNs layoutNs = 0;     ///< TransData and Cast kernels.
    TimeNs aiCpuNs = 0;      ///< An operator that falls back to the AI CPU.
    int smallKernels = 0;    ///< An optimizer that is not fused.
    bool slowLink = false;   ///< One link carries a quarter of the others' bandwidth.
    bool throttling = false; ///< The core frequency falls by a tenth halfway.
};

inline constexpr int kSampleRanks = 2;
inline constexpr int kSampleSteps = 6;
/// What the sample's host clock lacks to the device's, and how far rank 1's clock is ahead of rank 0's.
inline constexpr TimeNs kSampleHostOffsetNs = 1'767'139'200'123'456'789;
inline constexpr TimeNs kSampleSkewNs = 350'000;

/// Simulates a data-parallel transformer on NPUs, and adds what one of its ranks would record.
void addSampleTraining(RankBuilder& builder, const SampleFaults& faults);

} // namespace stepscope
