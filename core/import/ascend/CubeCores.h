#pragma once

#include "core/model/Chip.h"

#include <string_view>

namespace stepscope {

/// Works out an NPU's cores and clock from its kernels, since profiles seldom name the exact chip.
class CubeCores {
public:
    /// The time of one kernel on one kind of core, and the cycles of all the cores that it used.
    struct Use {
        double timeNs = 0;
        double cycles = 0;
    };
    struct Kernel {
        std::int64_t blocks = 0;
        bool runsOnCube = false;
        Use cube;
        Use vector;
    };

    void add(const Kernel& kernel);
    /// Fills in what the kernels have shown.
    void describe(Chip& chip) const;

private:
    // The highest of each.
    double m_cyclesEachNsOfOneCore = 0;
    double m_cubeCyclesEachNs = 0;
    double m_vectorCyclesEachNs = 0;
    std::int64_t m_cubeBlocks = 0;
};

} // namespace stepscope
