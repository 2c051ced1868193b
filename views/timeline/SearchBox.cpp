#include "views/timeline/SearchBox.h"

#include "core/analysis/inspect/Search.h"
#include "views/widgets/Controls.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QToolButton>

namespace stepscope::views {

SearchBox::SearchBox(Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_field(filterField(tr("Search slices"))),
      m_chip(clearingChip(tr("Clear the highlight"))), m_status(plainLabel({}, TextStyle::Muted)),
      m_task(tr("Searching"))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(m_chip);
    row->addSpacing(4);
    row->addWidget(m_status);
    m_status->setObjectName(QStringLiteral("searchStatus"));
    for (const bool forwards : {false, true}) {
        QToolButton* button = forwards ? iconButton(QStringLiteral("down"), tr("Next match"))
                                       : iconButton(QStringLiteral("up"), tr("Previous match"));
        connect(button, &QToolButton::clicked, this, [this, forwards] { goToMatch(forwards); });
        row->addWidget(button);
        m_steppers << button;
    }
    row->addWidget(m_field);
    m_field->setFixedWidth(230);
    m_field->installEventFilter(this);
    m_regex = addOption(QStringLiteral(".*"), tr("Regular expression"));
    m_arguments = addOption(QStringLiteral("{ }"), tr("Search arguments too"));

    connect(m_field, &QLineEdit::textChanged, this, &SearchBox::search);
    connect(m_chip, &QToolButton::clicked, this, [this] { m_session.overlays().setHighlight(nullptr); });
    connect(&session.overlays(), &Overlays::highlightChanged, this, &SearchBox::showHighlight);
    connect(&session.selection(), &Selection::ranksChanged, this, [this] {
        if (!m_field->text().isEmpty())
            search();
    });
    connect(&m_task, &Task::gaveUp, this, &SearchBox::showHighlight);
    showHighlight();
}

QToolButton* SearchBox::addOption(const QString& text, const QString& name)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(name);
    button->setAccessibleName(name);
    button->setCheckable(true);
    button->setFixedSize(28, 26);
    connect(button, &QToolButton::toggled, this, &SearchBox::search);
    layout()->addWidget(button);
    return button;
}

void SearchBox::activate()
{
    m_field->setFocus();
    m_field->selectAll();
}

void SearchBox::search()
{
    m_task.cancel();
    m_pendingStep.reset();
    const QString text = m_field->text();
    const QRegularExpression pattern(text, QRegularExpression::CaseInsensitiveOption);
    const bool isInvalid = m_regex->isChecked() && !pattern.isValid();
    if (text.isEmpty() || isInvalid) {
        if (m_session.overlays().highlight() == m_own.lock())
            m_session.overlays().setHighlight(nullptr);
        if (isInvalid)
            showStatus(tr("Invalid expression"), pattern.errorString());
        return;
    }
    TextMatcher matches = partMatcher(text.toStdString());
    if (m_regex->isChecked())
        matches = [pattern](std::string_view candidate) { return pattern.match(qs(candidate)).hasMatch(); };
    showStatus(tr("Searching…"));
    m_task.run([ranks = m_selection.ranks(), matches, inArguments = m_arguments->isChecked()](
                   const Job& job) { return searchSlices(ranks, matches, inArguments, job); },
               [this, text](SearchResult found) {
                   const QScopedValueRollback publishing(m_publishing, true);
                   m_session.overlays().setHighlight(std::make_shared<const Highlight>(
                       Highlight{tr("Matches of “%1”").arg(text), std::move(found.matches), {}}));
                   if (const std::optional<bool> forwards = std::exchange(m_pendingStep, {}))
                       goToMatch(*forwards);
                   if (found.unreadArguments)
                       showStatus(tr("Arguments cannot be read"), qs(found.unreadArguments->text()));
               });
}

void SearchBox::showHighlight()
{
    const std::shared_ptr<const Highlight>& highlight = m_session.overlays().highlight();
    if (m_publishing)
        m_own = highlight;
    const bool isOwn = highlight && highlight == m_own.lock();
    const auto count = static_cast<std::int64_t>(highlight ? sliceCountOf(highlight->slices) : 0);
    setChipText(m_chip, highlight && !isOwn ? highlight->title : QString());
    showStatus(!isOwn ? QString() : count == 0 ? tr("No match") : tr("%1 found").arg(countText(count)));
    for (QWidget* button : std::as_const(m_steppers))
        button->setVisible(count > 0);
}

void SearchBox::showStatus(const QString& text, const QString& detail)
{
    m_status->setText(text);
    m_status->setToolTip(plainTip(detail));
}

void SearchBox::goToMatch(bool forwards)
{
    if (!m_session.overlays().highlight() && !m_task.isRunning())
        search();
    if (m_task.isRunning()) {
        m_pendingStep = forwards;
        return;
    }
    const std::shared_ptr<const Highlight> highlight = m_session.overlays().highlight();
    if (!highlight)
        return;
    const TimeRange view = m_session.navigator().lastView().value_or(kAllTime);
    SlicePlace from{forwards ? view.startNs - 1 : view.endNs, {}};
    if (const std::optional<SliceRef>& slice = m_selection.slice())
        from = {m_selection.rank(slice->rank)->slice(slice->id).startNs + m_selection.shiftNs(slice->rank), *slice};
    if (const auto next = neighbourIn(highlight->slices, m_selection.scope().shiftsNs, from, forwards)) {
        const SliceRef slice = next->slice;
        m_session.navigator().showOnTimeline(
            {slice.rank, m_selection.rank(slice.rank)->slice(slice.id).range(), slice.id});
        showStatus(tr("%1 of %2")
                       .arg(countText(static_cast<std::int64_t>(next->position) + 1),
                            countText(static_cast<std::int64_t>(sliceCountOf(highlight->slices)))));
    }
}

bool SearchBox::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    if (press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter) {
        goToMatch(!press->modifiers().testFlag(Qt::ShiftModifier));
    } else if (press->key() == Qt::Key_Escape) {
        m_field->clear();
        emit dismissed();
    } else {
        return false;
    }
    return true;
}

} // namespace stepscope::views
