#include "app/window/CommandPalette.h"

#include "views/widgets/Controls.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QAction>
#include <QApplication>
#include <QGridLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

namespace stepscope::views {
namespace {

using SheetLines = std::vector<std::pair<QString, QString>>;

QString keysOf(const QAction& action)
{
    QStringList keys;
    for (const QKeySequence& sequence : action.shortcuts())
        keys << sequence.toString(QKeySequence::NativeText);
    return keys.mid(0, 2).join(QStringLiteral("   "));
}

SheetLines linesOf(const QList<QAction*>& actions)
{
    SheetLines lines;
    for (const QAction* action : actions) {
        if (!action->shortcut().isEmpty())
            lines.emplace_back(action->iconText(), keysOf(*action));
    }
    return lines;
}

Card* sheetCard(const QString& title, const SheetLines& lines)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(20);
    grid->setVerticalSpacing(5);
    for (const auto& [what, keys] : lines) {
        const int row = grid->rowCount();
        grid->addWidget(plainLabel(what, TextStyle::Muted), row, 0);
        grid->addWidget(plainLabel(keys, TextStyle::Heading), row, 1, Qt::AlignRight);
    }
    auto* card = new Card(title);
    card->body()->addLayout(grid);
    card->body()->addStretch();
    return card;
}

} // namespace

CommandPalette::CommandPalette(const QList<QAction*>& actions, QWidget* parent)
    : QDialog(parent, Qt::Popup), m_field(filterField(tr("Type a command"))), m_list(new QTreeWidget)
{
    for (QAction* action : actions) {
        if (action->isEnabled() && !action->isSeparator())
            m_actions << action;
    }
    setAttribute(Qt::WA_DeleteOnClose);
    setAccessibleName(tr("Command palette"));
    m_list->setAccessibleName(tr("Commands"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setColumnWidth(1, 150);

    auto* frame = new QFrame;
    frame->setProperty("look", QStringLiteral("popup"));
    auto* column = new QVBoxLayout(frame);
    column->addWidget(m_field);
    column->addWidget(m_list);
    (new QVBoxLayout(this))->addWidget(frame);
    layout()->setContentsMargins({});
    resize(560, 400);
    move(parent->mapToGlobal(QPoint((parent->width() - width()) / 2, 70)));

    m_field->installEventFilter(this);
    m_field->setFocus();
    connect(m_field, &QLineEdit::textChanged, this, &CommandPalette::showMatches);
    connect(m_field, &QLineEdit::returnPressed, this, &CommandPalette::runChosen);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runChosen);
    showMatches();
}

void CommandPalette::showMatches()
{
    const QStringList words = m_field->text().split(u' ', Qt::SkipEmptyParts);
    m_list->clear();
    for (qsizetype index = 0; index < m_actions.size(); ++index) {
        const QString name = m_actions[index] ? m_actions[index]->iconText() : QString();
        const auto isInName = [&](const QString& word) { return name.contains(word, Qt::CaseInsensitive); };
        if (name.isEmpty() || !std::ranges::all_of(words, isInName))
            continue;
        auto* item = new QTreeWidgetItem(m_list, {name, keysOf(*m_actions[index])});
        item->setData(0, Qt::UserRole, index);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(1, theme().muted);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

void CommandPalette::runChosen()
{
    if (const QTreeWidgetItem* item = m_list->currentItem()) {
        // Queued, so that the focus is back in the window first.
        if (QAction* action = m_actions[item->data(0, Qt::UserRole).toInt()])
            QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
        close();
    }
}

bool CommandPalette::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (watched == m_field &&
        (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown))
        return QApplication::sendEvent(m_list, event);
    return QDialog::eventFilter(watched, event);
}

void showShortcutSheet(const QList<QAction*>& windowActions, const QList<QAction*>& timelineActions, QWidget* parent)
{
    const SheetLines mouse{
        {CommandPalette::tr("Select a slice"), CommandPalette::tr("Click")},
        {CommandPalette::tr("Zoom to a slice"), CommandPalette::tr("Double click")},
        {CommandPalette::tr("Select and measure an area"), CommandPalette::tr("Drag")},
        {CommandPalette::tr("Zoom at the cursor"), CommandPalette::tr("Ctrl+wheel, pinch")},
        {CommandPalette::tr("Pan"), CommandPalette::tr("Shift+wheel, Shift+drag")},
        {CommandPalette::tr("Scroll the tracks"), CommandPalette::tr("Wheel")},
        {CommandPalette::tr("Reorder tracks"), CommandPalette::tr("Drag a name")},
        {CommandPalette::tr("Go through tracks and slices"), QStringLiteral("↑ ↓ ← →")},
        {CommandPalette::tr("Next and previous match"), QStringLiteral("Enter, Shift+Enter")},
    };
    auto* sheet = new QDialog(parent);
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    sheet->setObjectName(QStringLiteral("shortcutSheet"));
    sheet->setWindowTitle(CommandPalette::tr("Keys and mouse"));
    auto* row = new QHBoxLayout(sheet);
    row->setSpacing(kGap);
    row->addWidget(sheetCard(CommandPalette::tr("Timeline"), linesOf(timelineActions)));
    row->addWidget(sheetCard(CommandPalette::tr("Mouse and arrows"), mouse));
    row->addWidget(sheetCard(CommandPalette::tr("Window"), linesOf(windowActions)));
    sheet->open();
}

} // namespace stepscope::views
