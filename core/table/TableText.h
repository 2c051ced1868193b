#pragma once

#include "core/table/Table.h"

#include <span>

namespace stepscope {

/// Receives output piece by piece.
using TextSink = std::function<void(std::string_view)>;
/// Gives the rows that follow those of a table, a batch at a time, and then nothing.
using MoreRows = std::function<std::optional<Table>()>;

/// An offset with the digits that tell apart instants `resolutionNs` from each other: `1.240 5 s`.
[[nodiscard]] std::string rulerText(TimeNs offsetNs, TimeNs resolutionNs);
/// A name as it is, unless it stands in for a missing one, such as `(no module)`: those are translated.
[[nodiscard]] std::string translatedStandIn(std::string_view name);
/// As people read it, such as `1.24 ms`; empty for no value. Instants count from `originNs`, or are given in full.
[[nodiscard]] std::string displayText(const Cell& cell, CellKind kind, std::optional<TimeNs> originNs = {});
/// With every digit, as scripts read it; empty for no value.
[[nodiscard]] std::string exactText(const Cell& cell, CellKind kind);
/// One CSV field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
[[nodiscard]] std::string csvField(const Cell& cell, CellKind kind);
[[nodiscard]] bool isTextKind(CellKind kind);

/// Writes the rows in `order`, or all of them. Here and below, `more` continues the only table.
void writeCsv(const Table& table, const TextSink& sink, std::optional<std::span<const std::uint32_t>> order = {},
              const MoreRows& more = {});
/// An array of objects.
[[nodiscard]] std::string jsonRows(const Table& table);
void writeJson(const Report& report, const TextSink& sink, const MoreRows& more = {});
/// Aligned text that is safe on a terminal, without the diagnostics. Instants count from `originNs`, which a last line
/// gives.
void writeText(const Report& report, const TextSink& sink, std::optional<TimeNs> originNs = {},
               const MoreRows& more = {});

[[nodiscard]] Table diagnosticsTable(std::vector<Diagnostic> diagnostics);

} // namespace stepscope
