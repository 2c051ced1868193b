#pragma once

#include "core/analysis/inspect/SliceSet.h"
#include "core/table/Table.h"

#include <QColor>
#include <QString>

namespace stepscope::views {

/// An extra track of labelled ranges among a rank's derived tracks, such as idle gaps by cause.
struct OverlayTrack {
    struct Kind {
        QString label;
        QColor color;
    };
    struct Range {
        TimeRange range;               ///< On the rank's clock.
        std::uint32_t kind = 0;        ///< An index into `kinds`.
        SliceId slice = SliceId::None; ///< What a click selects.
    };

    int rank = 0;
    QString title;
    std::vector<Kind> kinds;
    std::vector<Range> ranges; ///< By start, and not overlapping. Drawing costs pixels, however many there are.
};

/// What stands out on the timeline. Where it has slices, all others are dimmed.
struct Highlight {
    QString title;
    SliceSets slices;
    std::map<int, std::vector<TimeRange>> bands; ///< Shaded across a rank's tracks; by start, and not overlapping.

    [[nodiscard]] const SliceSet* slicesOf(int rank) const;
};

/// False for SliceId::None, and for an id from before the rank was loaded again from files that had shrunk.
[[nodiscard]] inline bool holdsSlice(const Rank& rank, SliceId id)
{
    return indexOf(id) < rank.sliceIdCount();
}

/// A target with a slice highlights it, and any other shades its range. Targets outside `ranks` are left out.
[[nodiscard]] Highlight highlightOf(QString title, const std::vector<Target>& targets,
                                    const std::vector<RankPtr>& ranks, const Job& job);

} // namespace stepscope::views
