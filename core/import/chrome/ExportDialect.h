#pragma once

#include "core/import/chrome/TraceCollector.h"

// Reads back what core/export adds to a trace; docs/export.md lists it.
namespace stepscope::chrome {

void readExportedLabel(RankBuilder& builder, std::string_view json, Label& label);
[[nodiscard]] Detail readExportedDetail(RankBuilder& builder, std::string_view json);

/// Restores the builder's rank: its steps, clocks and counters, and the `info` of its threads. Threads of other ranks
/// become unwanted, and no series is left.
void applyExportDialect(TraceContent& content, RankBuilder& builder);

} // namespace stepscope::chrome
