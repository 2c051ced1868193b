#pragma once

#include "views/memory/BaseChoice.h"

class QTabWidget;

namespace stepscope::views {

class HolderFlame;
class LifetimeChart;
class SegmentChart;
class TableView;

/// The pictures and tables of the memory page that follow the chosen instant, and the tabs that they share with
/// the others. The page places its three widgets.
class MemoryPanels : public QObject {
    Q_OBJECT

public:
    MemoryPanels(Session& session, LifetimeChart* lifetimes, QObject* parent);

    QTabWidget* const pictures;
    QTabWidget* const tables;
    TableView* const holders;
    // The page fills these.
    TableView* const kept;
    TableView* const steps;
    TableView* const failures;

    struct Contents {
        bool isGraph = false;
        bool hasSegments = false;
        bool hasSteps = false;
        bool hasFailures = false;

        bool operator==(const Contents&) const = default;
    };
    /// Shows the tabs that have something.
    void setContents(Contents contents);

    /// The cards' titles, which say when.
    struct Titles {
        QString holders;
        QString changes;
        QString alive;
    };
    void showMoment(const RankPtr& rank, const MemoryMoment& moment, HolderKind kind,
                    const std::optional<MemoryBase>& base, const Titles& titles);
    void showNode(const RankPtr& rank, const GraphMemory& graph, std::int64_t node, const QString& title);
    void cancel() { m_listing.cancel(); }

signals:
    /// What must be said beside the holders.
    void caveatsFound(const std::vector<stepscope::Diagnostic>& caveats);

private:
    struct AtMoment;

    LifetimeChart* m_lifetimes;
    HolderFlame* m_flame;
    SegmentChart* m_map;
    TableView* m_alive;
    TableView* m_segments;
    std::optional<Contents> m_contents;
    Task m_listing;
};

} // namespace stepscope::views
