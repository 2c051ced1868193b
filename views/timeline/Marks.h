#pragma once

#include "core/analysis/inspect/SliceLinks.h"
#include "views/timeline/Scene.h"

class QPainter;

// What is painted over the frame, and changes without it.
namespace stepscope::views {

void paintBands(QPainter& painter, const Scene& scene);
void paintNotes(QPainter& painter, const Scene& scene);
/// With its duration in the ruler.
/// Veils the time outside the range that the pages cover.
void paintRange(QPainter& painter, const Scene& scene, TimeRange range);
void paintArea(QPainter& painter, const Scene& scene, const Area& area);
void paintLinks(QPainter& painter, const Scene& scene, const SliceLinks& links);
/// For a step, around its marker too.
void paintOutline(QPainter& painter, const Scene& scene, SliceRef slice, const QColor& color, double width);

/// Plain lines about what lies at `position`; empty where nothing does.
[[nodiscard]] QString hoverTextAt(const Scene& scene, QPointF position);
/// The first line is bold.
void paintHoverCard(QPainter& painter, const Scene& scene, QPointF position, const QString& text);

} // namespace stepscope::views
