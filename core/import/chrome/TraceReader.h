#pragma once

#include "core/import/chrome/ChromeImporter.h"
#include "core/import/chrome/Envelope.h"
#include "core/import/chrome/TraceCollector.h"

namespace stepscope::chrome {

/// Parses a whole file on all cores and hands its events to the collector in file order. Each worker guesses where
/// the first event of its chunk starts. The guess is checked when its turn comes, by parsing the seam between the
/// chunks, and a wrong one costs only that chunk's time. Returns what lies around the events; `fault` is set where
/// reading had to stop early.
[[nodiscard]] Envelope readTrace(ByteSource& source, TraceCollector& collector, const ChromeOptions& options,
                                 const Job& job, Message& fault);

} // namespace stepscope::chrome
