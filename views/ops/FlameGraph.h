#pragma once

#include "views/charts/FlameChart.h"
#include "views/ops/OperatorTreeModel.h"

namespace stepscope::views {

/// The tree of operators, by their time.
class FlameGraph : public FlameChart {
    Q_OBJECT

public:
    using FlameChart::FlameChart;

    void setTree(TreePtr tree);

protected:
    [[nodiscard]] bool isEmpty() const override { return !m_tree || m_tree->front().totalNs <= 0; }
    [[nodiscard]] Node nodeAt(std::size_t node) const override;
    [[nodiscard]] QString labelOf(std::size_t node) const override;
    [[nodiscard]] QString detailsOf(std::size_t node) const override;

private:
    TreePtr m_tree;
};

} // namespace stepscope::views
