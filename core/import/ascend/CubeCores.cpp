#include "core/import/ascend/CubeCores.h"

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

constexpr std::int64_t kMostCubeCores = 32;

/// 0 for a kernel so short that the rounding of its time would show.
double cyclesEachNs(CubeCores::Use use)
{
    constexpr double kLeastTimeNs = 2000;
    return use.timeNs >= kLeastTimeNs && std::isfinite(use.cycles) ? use.cycles / use.timeNs : 0;
}

} // namespace

void CubeCores::add(const Kernel& kernel)
{
    if (kernel.blocks <= 0)
        return;
    const double cube = cyclesEachNs(kernel.cube);
    const double vector = cyclesEachNs(kernel.vector);
    m_cubeCyclesEachNs = std::max(m_cubeCyclesEachNs, cube);
    m_vectorCyclesEachNs = std::max(m_vectorCyclesEachNs, vector);
    // A mixed kernel's blocks are those of only one of its kinds of core. More blocks than cores give too little.
    if (kernel.cube.cycles == 0 || kernel.vector.cycles == 0)
        m_cyclesEachNsOfOneCore =
            std::max(m_cyclesEachNsOfOneCore, (cube + vector) / static_cast<double>(kernel.blocks));
    if (kernel.runsOnCube && kernel.blocks <= kMostCubeCores)
        m_cubeBlocks = std::max(m_cubeBlocks, kernel.blocks);
}

void CubeCores::describe(Chip& chip) const
{
    chip.architecture = "Ascend";
    constexpr double kLeastGigahertz = 0.2;
    constexpr double kMostGigahertz = 5;
    if (m_cyclesEachNsOfOneCore < kLeastGigahertz || m_cyclesEachNsOfOneCore > kMostGigahertz) {
        if (m_cubeBlocks > chip.units.value_or(0))
            chip.units = m_cubeBlocks;
        return;
    }
    chip.clockMhz = std::llround(m_cyclesEachNsOfOneCore * 100) * 10;
    // There are two vector cores for each cube core.
    const double cores = std::max(m_cubeCyclesEachNs, m_vectorCyclesEachNs / 2) / m_cyclesEachNsOfOneCore;
    if (cores <= 2 * kMostCubeCores)
        chip.units = std::max<std::int64_t>(std::llround(cores), chip.units.value_or(0));
}

} // namespace stepscope
