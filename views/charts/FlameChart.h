#pragma once

#include "views/charts/Chart.h"

#include <span>

namespace stepscope::views {

/// A tree from the top down, each node as wide as its total. A click makes a node fill the width. A subclass has the
/// tree, whose root is node 0.
class FlameChart : public Chart {
    Q_OBJECT

public:
    using Chart::Chart;

    void focusOn(std::size_t node);
    /// Empty where the node is not drawn.
    [[nodiscard]] QRectF rectOf(std::size_t node) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void clicked(std::size_t node);
    void doubleClicked(std::size_t node);

protected:
    struct Node {
        std::string_view name; ///< It gives the colour.
        std::size_t parent = 0;
        std::span<const std::size_t> children; ///< The largest first.
        std::int64_t total = 0;
    };

    [[nodiscard]] virtual Node nodeAt(std::size_t node) const = 0;
    [[nodiscard]] virtual QString labelOf(std::size_t node) const = 0;
    /// Below the label in its tooltip.
    [[nodiscard]] virtual QString detailsOf(std::size_t node) const = 0;
    /// Call it when the tree is another.
    void showRoot();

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

    std::size_t m_focus = 0;
    std::optional<std::size_t> m_lastClicked;
    std::vector<Box> m_boxes;
};

} // namespace stepscope::views
