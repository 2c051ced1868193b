#pragma once

#include "core/import/chrome/TraceCollector.h"

// Ascend's and MindSpore's traces tell roles by process and thread rather than by category.
namespace stepscope::chrome {

/// Gives named threads their sides, roles and steps, and returns whether the trace is Ascend's.
bool applyAscendDialect(TraceContent& content, RankBuilder& builder);

/// Turns the stream tasks that carry out a collective into its sub-tasks, where the collectives and the tasks came in
/// different files and are already in the builder.
void markSubTasksAcrossFiles(const TraceContent& content, RankBuilder& builder);

/// For MindSpore's `*timeline_display_N.json`.
void applyDisplayDialect(TraceContent& content, RankBuilder& builder);

} // namespace stepscope::chrome
