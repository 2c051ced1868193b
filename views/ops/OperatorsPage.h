#pragma once

#include "core/analysis/operators/OperatorTree.h"
#include "views/ops/DrillPane.h"
#include "views/session/Page.h"

class QComboBox;

namespace stepscope::views {

class TreePane;

/// Which operators cost most: grouped, with a drill-down to single calls, or as a tree.
class OperatorsPage : public Page {
    Q_OBJECT

public:
    explicit OperatorsPage(Session& session);

    /// `device:TYPE` or `host:TYPE` looks inside that type, and `operator:NAME` inside that operator.
    void open(const QString& argument) override;

protected:
    void refresh() override;

private:
    [[nodiscard]] std::optional<TreeBy> treeChoice() const;
    [[nodiscard]] DrillLevel topLevel() const;
    void restart();
    void goUpTo(std::size_t depth);
    void showPath();
    void offerCores(const std::vector<std::string>& cores);
    void showNothingFound();

    QComboBox* m_side;
    QComboBox* m_grouping;
    QComboBox* m_core;
    QBoxLayout* m_pathRow;
    DrillPane* m_drill;
    TreePane* m_tree;
    std::vector<DrillLevel> m_path; ///< The levels below the top.
    bool m_mayChooseSide = true;
};

} // namespace stepscope::views
