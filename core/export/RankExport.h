#pragma once

#include "core/export/EventStream.h"

namespace stepscope {

/// Writes what `options` selects of one rank, with `shiftNs` added to its instants. The error says that its arguments
/// can no longer be read.
[[nodiscard]] Result<> exportRank(const Rank& rank, const ExportOptions& options, TimeNs shiftNs, bool namesRank,
                                  EventStream& stream, const Job& job);

} // namespace stepscope
