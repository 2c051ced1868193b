#pragma once

#include "core/analysis/operators/OperatorCalls.h"

namespace stepscope {

/// Says how much of a rank's device time has no known origin, and how to record what is missing.
class OriginCaveats {
public:
    void add(const Origin& origin, TimeNs durationNs);

    /// Of work with no operator.
    void report(const Rank& rank, Diagnostics& diagnostics) const;
    /// Of the shapes, modules or phases that a grouping needs.
    void reportWhatLacks(const Rank& rank, GroupBy by, Diagnostics& diagnostics) const;

private:
    std::array<double, indexOf(Origin::Link::Unlinked) + 1> m_linksNs{};
    double m_totalNs = 0;
    double m_unknownPhaseNs = 0;
};

/// Empty where the rank has shapes, and otherwise a diagnostic that names the option which records them.
[[nodiscard]] std::vector<Diagnostic> lackOfShapes(const Rank& rank);

} // namespace stepscope
