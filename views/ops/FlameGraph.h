#pragma once

#include "views/charts/Chart.h"
#include "views/ops/OperatorTreeModel.h"

namespace stepscope::views {

/// A tree from the top down, each node as wide as its total. A click makes a node fill the width.
class FlameGraph : public Chart {
    Q_OBJECT

public:
    using Chart::Chart;

    void setTree(TreePtr tree);
    void focusOn(std::size_t node);
    /// Empty where the node is not drawn.
    [[nodiscard]] QRectF rectOf(std::size_t node) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void clicked(std::size_t node);
    void doubleClicked(std::size_t node);

protected:
    [[nodiscard]] bool isEmpty() const override { return !m_tree || m_tree->front().totalNs <= 0; }
    QRectF arrange(QRectF room) override;
    void paintUnder(QPainter& painter) const override;
    bool handle(QEvent& event) override;

private:
    struct Box {
        std::size_t node;
        QRectF rect;
    };

    void addBoxes(std::size_t node, const QRectF& rect, double bottom);
    [[nodiscard]] const Box* boxAt(QPointF position) const;
    [[nodiscard]] QString nameOf(std::size_t node) const;

    TreePtr m_tree;
    std::size_t m_focus = 0;
    std::optional<std::size_t> m_lastClicked;
    std::vector<Box> m_boxes;
};

} // namespace stepscope::views
