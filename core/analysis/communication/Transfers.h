#pragma once

#include "core/analysis/communication/Skew.h"

namespace stepscope {

/// A send and its receive, by their places in Traffic::collectives. Either may both send and receive.
struct TransferPair {
    std::size_t first = 0; ///< The send, where the two differ.
    std::size_t second = 0;
};

/// Pairs sends with receives by group, ends and order, and where the ends are not recorded, by the instant at which
/// both end. Gives each its peer, its transit time and its wait, and gives the ranks of a chain their stages. One
/// whose partner was not read gets an estimate, and one whose partner lacks it is reported.
[[nodiscard]] std::vector<TransferPair> pairTransfers(Traffic& traffic, const Skews& skews, Diagnostics& diagnostics);

} // namespace stepscope
