#pragma once

#include "core/analysis/inspect/SliceFacts.h"
#include "core/analysis/inspect/SliceLinks.h"

#include <QCoreApplication>

namespace stepscope::views {

/// All that is known of one slice, as titled sections of plain text.
struct SliceDetails {
    Q_DECLARE_TR_FUNCTIONS(SliceDetails)

public:
    struct Line {
        QString key;
        QString value;
        std::optional<SliceRef> link;
    };
    struct Section {
        QString title; ///< May be empty.
        std::vector<Line> lines;
        int column = 0; ///< Of three.
    };

    QString name;
    std::vector<Section> sections;

    /// Reads the source, so call it on a worker. `originNs` is on the clock of the slice's rank.
    [[nodiscard]] static SliceDetails of(const std::vector<RankPtr>& ranks, SliceRef slice, TimeNs originNs,
                                         const Job& job);
    /// Visits every slice of the rank, so it comes later than the rest.
    [[nodiscard]] static Section otherCalls(const Rank& rank, SliceId id, const Job& job);

    void addAtTopOfColumn(Section section);

    /// Nothing is cut.
    [[nodiscard]] QString plainText() const;
    /// Long values and lists are cut. A link's address is `RANK/SLICE`.
    [[nodiscard]] QString html() const;
};

} // namespace stepscope::views
