#pragma once

#include "core/analysis/operators/OperatorTree.h"

#include <QAbstractItemModel>

namespace stepscope::views {

using TreePtr = std::shared_ptr<const std::vector<TreeNode>>;

/// The nodes below a tree's root. An index's internal id is its node.
class OperatorTreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    void setTree(TreePtr tree);
    [[nodiscard]] const TreePtr& tree() const { return m_tree; }
    /// Invalid for the root.
    [[nodiscard]] QModelIndex indexOfNode(std::size_t node) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    TreePtr m_tree;
};

/// One row for each node, named by its path, for sorting, filtering and saving.
[[nodiscard]] Table flatTreeTable(const TreePtr& tree);
[[nodiscard]] double percentOf(const std::vector<TreeNode>& tree, std::size_t node);

} // namespace stepscope::views
