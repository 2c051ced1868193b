#pragma once

#include "core/analysis/inspect/SliceSet.h"
#include "core/table/Table.h"
#include "views/jobs/Task.h"
#include "views/session/Selection.h"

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
        TimeNs earlierNs = 0;          ///< The total of the ranges before it; add() sets it.
    };

    int rank = 0;
    QString title;
    std::vector<Kind> kinds;
    std::vector<Range> ranges; ///< By start, and not overlapping. Drawing costs pixels, however many there are.

    /// Appends a range.
    void add(Range next);
    /// The total of the ranges up to an instant. O(log n).
    [[nodiscard]] TimeNs coveredUntilNs(TimeNs timeNs) const;
};

/// What stands out on the timeline. Where it has slices, all others are dimmed.
struct Highlight {
    QString title;
    SliceSets slices;
    std::map<int, std::vector<TimeRange>> bands; ///< Shaded across a rank's tracks; by start, and not overlapping.

    [[nodiscard]] const SliceSet* slicesOf(int rank) const;
};

/// A target with a slice highlights it, and any other shades its range. Targets outside `ranks` are left out.
[[nodiscard]] Highlight highlightOf(QString title, const std::vector<Target>& targets,
                                    const std::vector<RankPtr>& ranks, const Job& job);

/// What pages lay over the timeline: extra tracks, and one highlight.
class Overlays : public QObject {
    Q_OBJECT

public:
    explicit Overlays(const Selection& selection) : m_selection(selection) {}

    /// Replaces the overlay tracks that were set under `key`; none removes them.
    void setOverlayTracks(const QString& key, std::vector<OverlayTrack> tracks);
    [[nodiscard]] std::vector<std::shared_ptr<const OverlayTrack>> overlayTracks() const;
    /// Replaces the highlight, which the user clears with Esc. See highlightOf().
    void setHighlight(const QString& title, std::shared_ptr<const std::vector<Target>> targets);
    /// Null clears it. It is dropped when other ranks are shown, and ignored where it came too late for its ranks.
    void setHighlight(std::shared_ptr<const Highlight> highlight);
    [[nodiscard]] const std::shared_ptr<const Highlight>& highlight() const { return m_highlight; }

    /// Before other ranks are shown. Observers learn of it from restoreHighlight().
    void dropHighlight() { m_highlight.reset(); }
    /// After other ranks are shown: a highlight of targets is worked out for them.
    void restoreHighlight();

signals:
    void overlaysChanged();
    void highlightChanged();

private:
    void rebuildHighlight();

    const Selection& m_selection;
    std::map<QString, std::vector<std::shared_ptr<const OverlayTrack>>> m_overlays;
    std::shared_ptr<const Highlight> m_highlight;
    QString m_highlightTitle;
    std::shared_ptr<const std::vector<Target>> m_highlightTargets; ///< Kept for ranks that are shown later.
    Task m_highlighting;
};

} // namespace stepscope::views
