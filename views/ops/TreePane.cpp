#include "views/ops/TreePane.h"

#include "views/ops/FlameGraph.h"
#include "views/tables/TableView.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QSplitter>
#include <QTreeView>

namespace stepscope::views {

TreePane::TreePane(Session& session)
    : m_session(session),
      m_flame(new FlameGraph(tr("Flame graph: width is total time. Click to zoom; double-click for the longest call"))),
      m_model(new OperatorTreeModel(this)), m_tree(new QTreeView), m_flat(new TableView(tr("All nodes"), &session))
{
    m_tree->setAccessibleName(tr("Top-down tree"));
    m_tree->setModel(m_model);
    m_tree->setUniformRowHeights(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setIndentation(14);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setDefaultSectionSize(76);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* card = new Card(tr("Top-down tree"));
    card->body()->addWidget(m_tree, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(splitOf(Qt::Vertical, {{m_flame, 1}, {splitOf(Qt::Horizontal, {{card, 1}, {m_flat, 1}}), 1}}));

    connect(m_flame, &FlameGraph::clicked, this,
            [this](std::size_t node) { m_tree->setCurrentIndex(m_model->indexOfNode(node)); });
    connect(m_flame, &FlameGraph::doubleClicked, this, &TreePane::showLongest);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& index) { m_flame->focusOn(index.internalId()); });
    connect(m_tree, &QTreeView::activated, this, [this](const QModelIndex& index) { showLongest(index.internalId()); });
}

void TreePane::setTree(const TreePtr& tree, Table flat)
{
    constexpr int kLevelsOpened = 3;
    m_flame->setTree(tree);
    m_model->setTree(tree);
    m_flat->setTable(std::move(flat));
    QModelIndex costliest = m_model->index(0, 0);
    for (int level = 0; level < kLevelsOpened && costliest.isValid();
         ++level, costliest = m_model->index(0, 0, costliest))
        m_tree->expand(costliest);
}

void TreePane::showLongest(std::size_t node)
{
    if (const std::optional<Target> target = (*m_model->tree())[node].longest)
        m_session.navigator().showOnTimeline(*target);
}

} // namespace stepscope::views
