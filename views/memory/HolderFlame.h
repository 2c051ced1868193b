#pragma once

#include "core/analysis/resources/Holders.h"
#include "views/charts/FlameChart.h"

namespace stepscope::views {

/// The holders of memory at one instant, by their bytes.
class HolderFlame : public FlameChart {
    Q_OBJECT

public:
    HolderFlame();

    void setTree(std::vector<HolderNode> tree);
    [[nodiscard]] const std::vector<HolderNode>& tree() const { return m_tree; }

protected:
    [[nodiscard]] bool isEmpty() const override { return m_tree.empty() || m_tree.front().bytes <= 0; }
    [[nodiscard]] Node nodeAt(std::size_t node) const override;
    [[nodiscard]] QString labelOf(std::size_t node) const override;
    [[nodiscard]] QString detailsOf(std::size_t node) const override;

private:
    std::vector<HolderNode> m_tree;
    std::int64_t m_hiddenBytes = 0;
};

} // namespace stepscope::views
