#include "core/analysis/shared/WorkNames.h"

namespace stepscope {

std::string_view classKey(WorkClass workClass)
{
    constexpr std::array<std::string_view, kWorkClassCount> kKeys{
        "matmul",   "attention", "convolution", "normalization", "elementwise",   "reduction",
        "indexing", "layout",    "optimizer",   "copy",          "communication", "other"};
    return kKeys[indexOf(workClass)];
}

Message classTitle(WorkClass workClass)
{
    const std::array<Message, kWorkClassCount> titles{msg("Matmul"),        msg("Attention"),     msg("Convolution"),
                                                      msg("Normalization"), msg("Elementwise"),   msg("Reduction"),
                                                      msg("Indexing"),      msg("Layout"),        msg("Optimizer"),
                                                      msg("Copies"),        msg("Communication"), msg("Other")};
    return titles[indexOf(workClass)];
}

std::string_view phaseKey(Phase phase)
{
    constexpr std::array<std::string_view, kPhaseCount> kKeys{"forward",   "backward", "recompute",
                                                              "optimizer", "data",     "unknown"};
    return kKeys[indexOf(phase)];
}

Message phaseTitle(Phase phase)
{
    const std::array<Message, kPhaseCount> titles{msg("Forward"),   msg("Backward"), msg("Recompute"),
                                                  msg("Optimizer"), msg("Data"),     msg("Unknown phase")};
    return titles[indexOf(phase)];
}

} // namespace stepscope
