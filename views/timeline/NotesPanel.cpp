#include "views/timeline/NotesPanel.h"

#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopedValueRollback>

namespace stepscope::views {

NotesPanel::NotesPanel(Session& session)
    : m_session(session), m_list(new QListWidget), m_name(new QLineEdit), m_text(new QPlainTextEdit),
      m_editor(makeEditor()),
      m_hint(plainLabel(tr("Press M to mark the selected slice, the selected area or the time under the cursor."),
                        TextStyle::Muted))
{
    m_list->setAccessibleName(tr("Notes"));
    auto* row = new QHBoxLayout(this);
    row->addWidget(m_hint, 1, Qt::AlignCenter);
    row->addWidget(m_list, 1);
    row->addWidget(m_editor, 1);

    connect(&session.annotations(), &Annotations::notesChanged, this, &NotesPanel::showList);
    connect(m_list, &QListWidget::currentRowChanged, this, &NotesPanel::showChosen);
    connect(m_list, &QListWidget::itemActivated, this, &NotesPanel::goToChosen);
    connect(m_name, &QLineEdit::textEdited, this, &NotesPanel::store);
    connect(m_name, &QLineEdit::returnPressed, this, &NotesPanel::finished);
    connect(m_text, &QPlainTextEdit::textChanged, this, &NotesPanel::store);
    showList();
}

QWidget* NotesPanel::makeEditor()
{
    m_name->setAccessibleName(tr("Name of the note"));
    m_text->setAccessibleName(tr("Text of the note"));
    m_text->setPlaceholderText(tr("Text of the note"));
    m_text->setTabChangesFocus(true);
    auto* go = new QPushButton(tr("Go there"));
    auto* erase = new QPushButton(tr("Delete"));
    connect(go, &QPushButton::clicked, this, &NotesPanel::goToChosen);
    connect(erase, &QPushButton::clicked, this, &NotesPanel::remove);

    auto* row = new QHBoxLayout;
    row->addWidget(m_name, 1);
    row->addWidget(go);
    row->addWidget(erase);
    auto* editor = new QWidget;
    auto* column = new QVBoxLayout(editor);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(m_text, 1);
    return editor;
}

void NotesPanel::edit(std::size_t index)
{
    m_list->setCurrentRow(static_cast<int>(index));
    m_name->setFocus();
    m_name->selectAll();
}

void NotesPanel::showList()
{
    const std::vector<Note>& notes = m_session.annotations().notes();
    const auto count = static_cast<int>(notes.size());
    {
        const QSignalBlocker quiet(m_list);
        const int chosen = m_list->currentRow();
        m_list->clear();
        for (const Note& note : notes) {
            const TimeNs startNs = note.range.startNs + m_session.selection().shiftNs(note.rank);
            QStringList parts{qs(note.name).left(200),
                              durationText(saturatingAdd(startNs, -m_session.selection().originNs()))};
            if (!note.range.empty())
                parts.back() = tr("%1, for %2").arg(parts.back(), durationText(note.range.durationNs()));
            m_list->addItem(parts.join(QStringLiteral("  ·  ")));
        }
        m_list->setCurrentRow(std::min(std::max(0, chosen), count - 1));
    }
    m_hint->setVisible(count == 0);
    m_list->setVisible(count > 0);
    m_editor->setVisible(count > 0);
    showChosen();
}

void NotesPanel::showChosen()
{
    if (m_syncing || m_list->currentRow() < 0)
        return;
    const QScopedValueRollback syncing(m_syncing, true);
    const Note& note = m_session.annotations().notes()[m_list->currentRow()];
    m_name->setText(qs(note.name));
    m_text->setPlainText(qs(note.text));
}

void NotesPanel::store()
{
    if (m_syncing || m_list->currentRow() < 0)
        return;
    const QScopedValueRollback syncing(m_syncing, true);
    std::vector<Note> notes = m_session.annotations().notes();
    notes[m_list->currentRow()].name = m_name->text().toStdString();
    notes[m_list->currentRow()].text = m_text->toPlainText().toStdString();
    m_session.annotations().setNotes(std::move(notes));
}

void NotesPanel::remove()
{
    std::vector<Note> notes = m_session.annotations().notes();
    notes.erase(notes.begin() + m_list->currentRow());
    m_session.annotations().setNotes(std::move(notes));
}

void NotesPanel::goToChosen()
{
    const Note note = m_session.annotations().notes()[m_list->currentRow()];
    m_session.navigator().showOnTimeline({note.rank, note.range});
}

} // namespace stepscope::views
