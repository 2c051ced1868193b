#include "views/advise/Findings.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace stepscope::views {
namespace {

QLabel* stakeLabel(const Finding& finding)
{
    QString text =
        finding.savingNs ? TopFindings::tr("up to %1 a step").arg(durationText(*finding.savingNs)) : QString();
    if (finding.savingNs && finding.percent)
        text += QStringLiteral(" (%1)").arg(qs(formatPercent(*finding.percent)));
    QLabel* label = plainLabel(text);
    label->setProperty("look", QStringLiteral("warning"));
    return label;
}

QToolButton* evidenceButton(const Finding& finding, Session& session)
{
    QToolButton* button = linkButton(TopFindings::tr("Show the evidence"));
    button->setEnabled(!finding.evidence.empty());
    QObject::connect(button, &QToolButton::clicked, &session.navigator(), [finding, &session] {
        session.overlays().setHighlight(qs(finding.title), std::make_shared<std::vector<Target>>(finding.evidence));
        session.navigator().showOnTimeline(finding.evidence.front());
    });
    return button;
}

} // namespace

Card* findingCard(const Finding& finding, Session& session)
{
    auto* card = new Card(qs(finding.title));
    card->header()->addWidget(stakeLabel(finding));
    card->header()->addWidget(evidenceButton(finding, session));
    for (QLabel* label : {plainLabel(qs(finding.detail), TextStyle::Muted),
                          plainLabel(TopFindings::tr("Fix: %1").arg(qs(finding.fix)))}) {
        label->setWordWrap(true);
        label->setMinimumWidth(200);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        card->body()->addWidget(label);
    }
    return card;
}

TopFindings::TopFindings(Session& session)
    : Card(tr("Why the step is slow")), m_session(session), m_task(tr("Looking for causes"))
{
    QToolButton* all = linkButton(tr("All findings and their fixes"));
    connect(all, &QToolButton::clicked, this, [this] { m_session.navigator().openPage(QStringLiteral("advise")); });
    connect(&m_task, &Task::gaveUp, this, &QWidget::hide);
    header()->addWidget(all);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void TopFindings::refresh()
{
    if (m_lines == nullptr)
        replaceLines(plainLabel(tr("Analysing…"), TextStyle::Muted));
    m_task.run([ranks = m_session.selection().shownRanks(),
                scope = m_session.selection().scope()](const Job& job) { return advise(ranks, scope, job); },
               [this](const Advice& advice) { display(advice); });
}

void TopFindings::display(const Advice& advice)
{
    constexpr int kMostLines = 3;
    auto* lines = new QWidget;
    auto* grid = new QGridLayout(lines);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    for (int row = 0; row < std::min<qsizetype>(kMostLines, std::ssize(advice.findings)); ++row) {
        const Finding& finding = advice.findings[row];
        grid->addWidget(plainLabel(fontMetrics().elidedText(qs(finding.title), Qt::ElideRight, 380)), row, 0);
        grid->addWidget(elidedLabel(qs(finding.fix), TextStyle::Muted), row, 1);
        grid->addWidget(stakeLabel(finding), row, 2, Qt::AlignRight);
        grid->addWidget(evidenceButton(finding, m_session), row, 3);
    }
    replaceLines(lines);
    setVisible(!advice.findings.empty());
}

void TopFindings::replaceLines(QWidget* lines)
{
    delete std::exchange(m_lines, lines);
    body()->addWidget(lines);
}

} // namespace stepscope::views
