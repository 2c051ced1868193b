#include "views/query/QueryPage.h"

#include "core/query/Query.h"
#include "core/query/Schema.h"
#include "views/session/Settings.h"
#include "views/tables/TableView.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>

namespace stepscope::views {

QueryPage::QueryPage(Session& session)
    : Page(session), m_editor(new QPlainTextEdit), m_problem(plainLabel({})),
      m_rows(new TableView(tr("Result"), &session)), m_cancel(new QPushButton(tr("Cancel"))),
      m_lastSql(qs(queryExamples().front().sql)), m_query(tr("Running the query"))
{
    addButtons();
    QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    code.setPixelSize(QFontInfo(font()).pixelSize());
    m_editor->setFont(code);
    m_editor->setAccessibleName(tr("Query"));
    m_editor->setTabChangesFocus(true);
    m_editor->setPlainText(m_lastSql);
    m_problem->setProperty("look", QStringLiteral("warning"));
    m_problem->setAccessibleName(tr("Problem"));
    m_problem->setWordWrap(true);
    m_rows->setEmptyText(tr("The query gave no rows."));
    auto* card = new Card(tr("Query"));
    card->body()->addWidget(m_editor, 1);
    card->body()->addWidget(m_problem);
    content()->addWidget(
        splitOf(Qt::Vertical, {{splitOf(Qt::Horizontal, {{card, 3}, {makeSchema(), 1}}), 2}, {m_rows, 3}}));
    setFocusProxy(m_editor);
    connect(&m_query, &Task::failed, this, &QueryPage::showProblem);
    connect(&m_query, &Task::interrupted, this, [this] { showProblem(tr("It was cancelled.")); });
}

QMenu* QueryPage::addMenuButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setProperty("look", QStringLiteral("picker"));
    button->setMenu(new QMenu(button));
    toolbar()->addWidget(button);
    return button->menu();
}

void QueryPage::addButtons()
{
    QAction* start = m_editor->addAction(tr("Run the query"), Qt::CTRL | Qt::Key_Return, this,
                                         [this] { run(m_editor->toPlainText()); });
    start->setShortcutContext(Qt::WidgetShortcut);
    auto* button = new QPushButton(tr("Run (Ctrl+Enter)"));
    button->setProperty("look", QStringLiteral("primary"));
    connect(button, &QPushButton::clicked, start, &QAction::trigger);
    connect(&m_query, &Task::gaveUp, m_cancel, &QWidget::hide);
    connect(m_cancel, &QPushButton::clicked, &m_query, &Task::interrupt);
    toolbar()->addWidget(button);

    const auto offer = [this](QMenu* menu, const QString& text, const QString& sql) {
        menu->addAction(plainMenuText(text.simplified().left(100)), this, [this, sql] {
            m_editor->setPlainText(sql);
            run(sql);
        });
    };
    QMenu* examples = addMenuButton(tr("Examples"));
    for (const QueryExample& example : queryExamples())
        offer(examples, qs(example.title), qs(example.sql));
    QMenu* history = addMenuButton(tr("History"));
    connect(history, &QMenu::aboutToShow, this, [offer, history] {
        history->clear();
        for (const QString& sql : setting("query/history").toStringList())
            offer(history, sql, sql);
        history->addSeparator();
        history->addAction(tr("Clear the list"), [] { setSetting("query/history", QStringList()); });
    });
    toolbar()->addWidget(m_cancel);
    toolbar()->addStretch();
}

QWidget* QueryPage::makeSchema()
{
    auto* tree = new QTreeWidget;
    tree->setHeaderHidden(true);
    tree->setAccessibleName(tr("Tables"));
    for (const SqlTable& table : sqlTables()) {
        auto* item = new QTreeWidgetItem(tree, {qs(table.name)});
        for (const auto& [name, kind] : table.columns)
            new QTreeWidgetItem(item, {qs(name)});
    }
    connect(tree, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* item) { m_editor->insertPlainText(item->text(0)); });
    auto* card = new Card(tr("Tables"));
    card->body()->addWidget(tree, 1);
    return card;
}

void QueryPage::run(const QString& sql)
{
    constexpr int kLongestHistory = 30;
    QStringList history = setting("query/history").toStringList();
    history.removeAll(sql);
    setSetting("query/history", (QStringList(sql) + history).mid(0, kLongestHistory));
    m_lastSql = sql;
    refresh();
}

void QueryPage::showProblem(const QString& text)
{
    m_problem->setText(text);
    m_problem->setVisible(!text.isEmpty());
}

void QueryPage::refresh()
{
    constexpr std::int64_t kMostResultRows = 2'000'000;
    showProblem({});
    m_cancel->show();
    m_query.run(
        [ranks = selection().shownRanks(), scope = selection().scope(), sql = m_lastSql.toStdString()](const Job& job) {
            return runQuery(ranks, scope, sql, job, kMostResultRows);
        },
        [this](Result<QueryResult> result) {
            m_cancel->hide();
            if (!result) {
                showProblem(qs(result.error().text()));
                return;
            }
            if (result->isCut)
                showProblem(tr("Only the first %1 rows are shown.").arg(countText(std::int64_t{kMostResultRows})));
            m_rows->setTable(std::move(result->table));
        });
}

} // namespace stepscope::views
