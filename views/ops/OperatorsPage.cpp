#include "views/ops/OperatorsPage.h"

#include "views/ops/TreePane.h"
#include "views/widgets/Controls.h"
#include "views/widgets/QtText.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace stepscope::views {
namespace {

constexpr int kHostChoice = 1;

/// In the order of the list of groupings, where the trees follow them.
constexpr std::array kGroupings{GroupBy::Operator, GroupBy::OperatorShape, GroupBy::Module, GroupBy::ModuleClass,
                                GroupBy::Class,    GroupBy::Phase,         GroupBy::Type,   GroupBy::Name,
                                GroupBy::Shape,    GroupBy::Scope,         GroupBy::Stream};
constexpr int kFirstTreeChoice = kGroupings.size();

int choiceOf(GroupBy by)
{
    return static_cast<int>(std::ranges::find(kGroupings, by) - kGroupings.begin());
}

} // namespace

OperatorsPage::OperatorsPage(Session& session)
    : Page(session), m_pathRow(new QHBoxLayout), m_drill(new DrillPane(session)), m_tree(new TreePane(session))
{
    m_side = addChoice(toolbar(), tr("Side"), {tr("Device"), tr("Host")}, [this] {
        m_mayChooseSide = false;
        // On the host, each operator is a type, and that table has the times that it launched.
        if (m_side->currentIndex() == kHostChoice && m_grouping->currentIndex() == choiceOf(GroupBy::Operator))
            m_grouping->setCurrentIndex(choiceOf(GroupBy::Type));
        m_core->setCurrentIndex(0);
        restart();
    });
    m_grouping = addChoice(toolbar(), tr("Group by"),
                           {tr("Operator"), tr("Operator and shapes"), tr("Module"), tr("Module class"), tr("Class"),
                            tr("Phase"), tr("Type"), tr("Name"), tr("Input shapes"), tr("Scope"), tr("Stream"),
                            tr("Tree of scopes"), tr("Tree of host stacks")},
                           [this] { restart(); });
    m_grouping->setMaxVisibleItems(m_grouping->count());
    m_grouping->setCurrentIndex(
        choiceOf(knowsOperators(*selection().ranks().front()) ? GroupBy::Operator : GroupBy::Type));
    m_core = addChoice(toolbar(), tr("Core"), {tr("All")}, [this] { restart(); });
    m_pathRow->setSpacing(2);
    toolbar()->addSpacing(kGap);
    toolbar()->addLayout(m_pathRow);
    toolbar()->addStretch();
    content()->addWidget(m_drill);
    content()->addWidget(m_tree);
    m_tree->hide();
    setFocusProxy(m_drill);

    QAction* up = addAction(tr("Up one level"), this, [this] { goUpTo(std::max<std::size_t>(m_path.size(), 1) - 1); });
    up->setShortcuts({Qt::Key_Backspace, Qt::ALT | Qt::Key_Left});
    up->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    connect(m_drill, &DrillPane::drilled, this, [this](const DrillLevel& level) {
        m_path.push_back(level);
        invalidate();
    });
}

void OperatorsPage::open(const QString& argument)
{
    const std::string type = argument.section(u':', 1).toStdString();
    m_side->setCurrentIndex(argument.startsWith(QStringLiteral("host:")) ? kHostChoice : 0);
    m_core->setCurrentIndex(0);
    if (argument.startsWith(QStringLiteral("operator:"))) {
        m_grouping->setCurrentIndex(choiceOf(GroupBy::Operator));
        m_path = {{GroupBy::OperatorShape, {.rows = {{GroupBy::Operator, type}}}, qs(type)}};
    } else {
        m_grouping->setCurrentIndex(choiceOf(GroupBy::Type));
        m_path = {{GroupBy::Name, {.side = topLevel().filter.side, .type = type}, shortName(type)}};
    }
    invalidate();
}

std::optional<TreeBy> OperatorsPage::treeChoice() const
{
    const int tree = m_grouping->currentIndex() - kFirstTreeChoice;
    return tree < 0 ? std::nullopt : std::optional(static_cast<TreeBy>(tree));
}

DrillLevel OperatorsPage::topLevel() const
{
    DrillLevel level{treeChoice() ? GroupBy::Type : kGroupings[m_grouping->currentIndex()],
                     {.side = m_side->currentIndex() == kHostChoice ? Side::Host : Side::Device},
                     tr("All operators")};
    if (m_core->currentIndex() > 0)
        level.filter.core = m_core->currentText().toStdString();
    return level;
}

void OperatorsPage::restart()
{
    goUpTo(0);
}

void OperatorsPage::goUpTo(std::size_t depth)
{
    m_path.resize(depth);
    invalidate();
}

void OperatorsPage::showPath()
{
    clearLayout(*m_pathRow);
    for (std::size_t depth = 0; !m_path.empty() && depth <= m_path.size(); ++depth) {
        const QString label = depth == 0 ? topLevel().label : m_path[depth - 1].label;
        const QString text = fontMetrics().elidedText(label, Qt::ElideMiddle, 150);
        if (depth == m_path.size()) {
            m_pathRow->addWidget(plainLabel(text, TextStyle::Heading));
            break;
        }
        QToolButton* button = linkButton(text);
        button->setAccessibleName(label);
        connect(button, &QToolButton::clicked, this, [this, depth] { goUpTo(depth); });
        m_pathRow->addWidget(button);
        m_pathRow->addWidget(plainLabel(QStringLiteral("›  "), TextStyle::Muted));
    }
}

void OperatorsPage::offerCores(const std::vector<std::string>& cores)
{
    while (m_core->count() > 1)
        m_core->removeItem(1);
    for (const std::string& core : cores)
        m_core->addItem(qs(core));
}

void OperatorsPage::showNothingFound()
{
    const bool isScoped = selection().steps() || selection().timeRange();
    if (std::exchange(m_mayChooseSide, false) && m_side->currentIndex() == 0 && m_path.empty() && !isScoped) {
        m_side->setCurrentIndex(kHostChoice);
        invalidate();
    } else if (isScoped) {
        showMessage(tr("No operator lies in the selection"), {}, tr("Cover all steps and all time"),
                    [this] { selection().coverEverything(); });
    } else {
        showMessage(tr("This profile records no such operators"), tr("Try the other side, or another grouping."));
    }
}

void OperatorsPage::refresh()
{
    showPath();
    const RankSet ranks = selection().shownRanks();
    const Scope scope = selection().scope();
    if (const std::optional<TreeBy> by = treeChoice()) {
        const auto grow = [=, filter = topLevel().filter](const Job& job) {
            const TreePtr tree = freedOnWorker(
                std::make_shared<const std::vector<TreeNode>>(operatorTree(ranks, scope, *by, filter, job)));
            return std::pair(tree, flatTreeTable(tree));
        };
        compute(grow, [this](std::pair<TreePtr, Table> found) {
            showCaveatsOfFiles();
            m_drill->hide();
            m_tree->show();
            m_tree->setTree(found.first, std::move(found.second));
            if (found.first->size() == 1)
                showNothingFound();
        });
        return;
    }
    const auto find = [=, level = m_path.empty() ? topLevel() : m_path.back(), isTop = m_path.empty()](const Job& job) {
        return DrillResult::of(ranks, scope, level, isTop, job);
    };
    compute(find, [this](DrillResult found) {
        if (m_path.empty() && m_core->currentIndex() == 0)
            offerCores(found.stats->cores);
        if (found.stats)
            showRemarks(found.stats->diagnostics);
        else
            showCaveatsOfFiles();
        m_tree->hide();
        m_drill->show();
        if (found.table.rowCount == 0)
            showNothingFound();
        m_drill->display(std::move(found));
    });
}

} // namespace stepscope::views
