#pragma once

#include "core/report/Document.h"
#include "views/timeline/Rows.h"

#include <QImage>

namespace stepscope::views {

/// A picture of the timeline for a report: the few tracks that tell most about a place, in the light theme.
class TimelinePicture {
public:
    /// Loads its ranks and chooses its tracks. For a worker, which is told the laneHeight().
    TimelinePicture(const report::Picture& wanted, const RankSet& ranks, int laneHeight, const Job& job);

    /// GUI thread only.
    [[nodiscard]] static int laneHeight();
    /// Null where the rank cannot be loaded or nothing lies there. GUI thread only; it costs one frame.
    [[nodiscard]] QImage paint() const;

private:
    report::Picture m_wanted;
    Skews m_skews;
    TimeRange m_view; ///< On the timeline's clock.
    Rows m_rows;
};

/// Empty for a null image.
[[nodiscard]] std::string pngOf(const QImage& image);

/// Draws all pictures of a document on this thread, which must be the GUI thread.
void drawPictures(report::Document& document, const RankSet& ranks, const Job& job);

} // namespace stepscope::views
