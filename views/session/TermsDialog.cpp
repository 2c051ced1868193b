#include "views/session/TermsDialog.h"

#include "core/model/Occurrences.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>

namespace stepscope::views {
namespace {

struct TermsVerdict {
    QString text;
    bool isProblem = false;
};

/// Those that would begin a step, of the first rank that has any.
std::int64_t countMarkers(const std::vector<RankPtr>& ranks, const NamePattern& pattern, const Job& job)
{
    for (const RankPtr& rank : ranks) {
        const auto matches = [&](LabelId label) {
            job.check();
            return pattern.isFoundIn(rank->text(rank->label(label).name));
        };
        for (const Side side : {Side::Host, Side::Device}) {
            if (const auto count = std::ssize(outermostOf(occurrencesOf(*rank, side, matches))); count > 0)
                return count;
        }
    }
    return 0;
}

bool matchesDeviceWork(const Rank& rank, const NamePattern& pattern, const Job& job)
{
    return std::ranges::any_of(rank.labels, [&](const Label& label) {
        job.check();
        return isDeviceWork(label.role) && pattern.isFoundIn(rank.text(label.name));
    });
}

/// Patterns for communication that are in use already may match nothing: they may be meant for another run.
TermsVerdict verdictOn(const UserTerms& terms, bool choosesMarker, const UserTerms& inUse,
                       const std::vector<RankPtr>& ranks, const Job& job)
{
    TermsVerdict verdict;
    if (choosesMarker) {
        const Result<NamePattern> pattern = NamePattern::parse(terms.stepMarker);
        if (!pattern)
            return {qs(pattern.error().text()), true};
        const std::int64_t count = countMarkers(ranks, *pattern, job);
        if (count == 0)
            return {TermsDialog::tr("No slice's name matches the step marker."), true};
        verdict.text = TermsDialog::tr("Steps with this marker: %1").arg(countText(count));
    }
    for (const std::string& text : terms.collectives) {
        const Result<NamePattern> pattern = NamePattern::parse(text);
        if (!pattern)
            return {qs(pattern.error().text()), true};
        const auto hasMatch = [&](const RankPtr& rank) { return matchesDeviceWork(*rank, *pattern, job); };
        if (std::ranges::count(inUse.collectives, text) == 0 && std::ranges::none_of(ranks, hasMatch))
            return {TermsDialog::tr("No kernel's name matches “%1”.").arg(qs(text)), true};
    }
    return verdict;
}

} // namespace

TermsDialog::TermsDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session),
      m_automatic(new QRadioButton(tr("Automatic: the recorded steps, or else inferred ones"))),
      m_recorded(new QRadioButton(tr("Only recorded steps; infer none"))),
      m_chosen(new QRadioButton(tr("Each slice whose name matches begins a step:"))), m_marker(new QLineEdit),
      m_collectives(new QPlainTextEdit), m_matches(plainLabel(QString(), TextStyle::Muted)),
      m_problem(plainLabel(QString()))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Step marker and communication"));
    setMinimumWidth(560);
    const UserTerms& terms = session.terms();
    QRadioButton* choice = terms.stepMarker == kNoStepMarker ? m_recorded : m_chosen;
    (terms.stepMarker.empty() ? m_automatic : choice)->setChecked(true);
    m_marker->setText(m_chosen->isChecked() ? qs(terms.stepMarker) : QString());
    m_marker->setAccessibleName(tr("Pattern of the step marker"));
    m_marker->setPlaceholderText(tr("A regular expression, such as ^train_step"));
    for (const std::string& pattern : terms.collectives)
        m_collectives->appendPlainText(qs(pattern));
    m_collectives->setAccessibleName(tr("Kernels that count as communication"));
    m_collectives->setPlaceholderText(tr("One regular expression a line, beside the kernels that Stepscope knows"));
    m_collectives->setTabChangesFocus(true);
    m_collectives->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_collectives->setFixedHeight(5 * fontMetrics().height());
    m_matches->setAccessibleName(tr("Matches"));
    m_problem->setAccessibleName(tr("Problem"));
    m_problem->setProperty("look", QStringLiteral("warning"));
    m_problem->setWordWrap(true);
    m_problem->setMinimumHeight(2 * fontMetrics().height());

    auto* buttons = new QDialogButtonBox;
    buttons->addButton(tr("Apply"), QDialogButtonBox::AcceptRole)->setDefault(true);
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
    auto* markerRow = new QHBoxLayout;
    markerRow->addSpacing(20);
    markerRow->addWidget(m_marker, 1);
    markerRow->addWidget(m_matches);
    auto* column = new QVBoxLayout(this);
    column->addWidget(plainLabel(tr("Step marker"), TextStyle::Heading));
    for (QRadioButton* button : {m_automatic, m_recorded, m_chosen}) {
        button->setAccessibleName(button->text());
        column->addWidget(button);
        connect(button, &QRadioButton::clicked, this, [this] { check(false); });
    }
    column->addLayout(markerRow);
    column->addSpacing(8);
    column->addWidget(plainLabel(m_collectives->accessibleName(), TextStyle::Heading));
    column->addWidget(m_collectives);
    column->addWidget(m_problem);
    column->addWidget(buttons);

    connect(m_marker, &QLineEdit::textEdited, this, [this](const QString& text) {
        (text.isEmpty() ? m_automatic : m_chosen)->setChecked(true);
        check(false);
    });
    connect(m_collectives, &QPlainTextEdit::textChanged, this, [this] { check(false); });
    connect(buttons, &QDialogButtonBox::accepted, this, &TermsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::rejected, &m_checking, &Task::cancel);
    m_marker->setFocus();
    m_marker->selectAll();
    check(false);
}

UserTerms TermsDialog::chosenTerms() const
{
    UserTerms terms;
    if (m_recorded->isChecked()) {
        terms.stepMarker = kNoStepMarker;
    } else if (m_chosen->isChecked()) {
        terms.stepMarker = m_marker->text().toStdString();
        if (terms.stepMarker == kNoStepMarker) // Typed here, the word is a name to look for.
            terms.stepMarker = '(' + terms.stepMarker + ')';
    }
    for (const QString& line : m_collectives->toPlainText().split(u'\n')) {
        if (!line.trimmed().isEmpty())
            terms.collectives.push_back(line.toStdString());
    }
    return terms;
}

void TermsDialog::accept()
{
    check(true);
}

void TermsDialog::check(bool applies)
{
    const UserTerms terms = chosenTerms();
    const auto judge = [terms, choosesMarker = m_chosen->isChecked(), inUse = m_session.terms(),
                        ranks = m_session.selection().ranks()](const Job& job) {
        return verdictOn(terms, choosesMarker, inUse, ranks, job);
    };
    m_checking.run(judge, [this, terms, applies](const TermsVerdict& verdict) {
        showVerdict(verdict.text, verdict.isProblem);
        if (applies && !verdict.isProblem) {
            QDialog::accept();
            m_session.navigator().reopenWith(terms);
        }
    });
}

void TermsDialog::showVerdict(const QString& text, bool isProblem)
{
    m_matches->setText(isProblem ? QString() : text);
    m_problem->setText(isProblem ? text.left(400) : QString());
}

} // namespace stepscope::views
