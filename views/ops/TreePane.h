#pragma once

#include "views/ops/OperatorTreeModel.h"
#include "views/session/Session.h"

#include <QWidget>

class QTreeView;

namespace stepscope::views {

class FlameGraph;
class TableView;

/// One tree three ways: as a flame graph, as a top-down tree, and as a table of its nodes.
class TreePane : public QWidget {
    Q_OBJECT

public:
    explicit TreePane(Session& session);

    void setTree(const TreePtr& tree, Table flat);

private:
    void showLongest(std::size_t node);

    Session& m_session;
    FlameGraph* m_flame;
    OperatorTreeModel* m_model;
    QTreeView* m_tree;
    TableView* m_flat;
};

} // namespace stepscope::views
