#pragma once

#include <fstream>
#include <string>

namespace stepscope::bench {

/// A figure of this process, as Linux counts it.
inline double statusMegabytes(std::string_view name)
{
    double kilobytes = 0;
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (word == name)
            status >> kilobytes;
    }
    return kilobytes * 1024 / 1e6;
}

} // namespace stepscope::bench
