#include "views/advise/Findings.h"

#include "core/base/Units.h"
#include "views/session/HardwareFile.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Remarks.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace stepscope::views {
namespace {

QString stakeText(const Finding& finding)
{
    QStringList parts;
    if (finding.savingNs > 0) {
        parts << TopFindings::tr("up to %1 a step").arg(durationText(*finding.savingNs));
        if (finding.percent)
            parts.back() += QStringLiteral(" (%1)").arg(qs(formatPercent(*finding.percent)));
        if (finding.expectedNs)
            parts << TopFindings::tr("%1 expected").arg(durationText(*finding.expectedNs));
    }
    if (finding.onceNs)
        parts << TopFindings::tr("%1 in all, in some steps only").arg(durationText(*finding.onceNs));
    return parts.join(QStringLiteral(" · "));
}

QLabel* stakeLabel(const Finding& finding)
{
    QLabel* label = plainLabel(stakeText(finding));
    label->setAccessibleName(TopFindings::tr("At stake"));
    label->setProperty("look", QStringLiteral("warning"));
    return label;
}

/// Finding::where(), one culprit at a time.
QStringList placesOf(const Finding& finding)
{
    QStringList places;
    for (const Culprit& culprit : finding.culprits)
        places << qs(Finding{.culprits = {culprit}}.where());
    places.removeAll(QString());
    places.removeDuplicates();
    return places;
}

QLabel* rankLabel(const Finding& finding)
{
    return plainLabel(TopFindings::tr("Rank %1").arg(finding.rank), TextStyle::Muted);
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
    card->header()->addWidget(rankLabel(finding));
    card->header()->addSpacing(kGap);
    card->header()->addWidget(stakeLabel(finding));
    card->header()->addWidget(evidenceButton(finding, session));
    QList<QLabel*> labels{plainLabel(qs(finding.detail), TextStyle::Muted)};
    for (const QString& place : placesOf(finding))
        labels << plainLabel(TopFindings::tr("Where: %1").arg(place), TextStyle::Muted);
    labels << plainLabel(TopFindings::tr("Fix: %1").arg(qs(finding.fix)));
    for (QLabel* label : std::as_const(labels)) {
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
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void TopFindings::refresh(const std::vector<Diagnostic>& shownByPage)
{
    if (m_lines == nullptr)
        replaceLines(plainLabel(tr("Analysing…"), TextStyle::Muted));
    m_task.run([ranks = m_session.allRanks().only(m_session.selection().rankNumbers()),
                scope = m_session.selection().scope(), file = hardwareFile()](
                   const Job& job) { return advise(ranks, scope, job, readHardware(file).value_or(Hardware())); },
               [this, shownByPage](const Advice& advice) { display(advice, shownByPage); });
}

void TopFindings::display(const Advice& advice, const std::vector<Diagnostic>& shownByPage)
{
    constexpr int kMostFindings = 3;
    auto* lines = new QWidget;
    auto* grid = new QGridLayout(lines);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(0, 1);
    for (int index = 0; index < std::min<qsizetype>(kMostFindings, std::ssize(advice.findings)); ++index) {
        const Finding& finding = advice.findings[index];
        const int row = 2 * index;
        grid->addWidget(elidedLabel(qs(finding.title), TextStyle::Body), row, 0);
        if (m_session.profile()->run().ranks.size() > 1)
            grid->addWidget(rankLabel(finding), row, 1);
        grid->addWidget(stakeLabel(finding), row, 2, Qt::AlignRight);
        grid->addWidget(evidenceButton(finding, m_session), row, 3);
        QLabel* fix = plainLabel(qs(finding.fix), TextStyle::Muted);
        fix->setWordWrap(true);
        fix->setIndent(kGap);
        grid->addWidget(fix, row + 1, 0, 1, -1);
    }
    for (const Diagnostic& caveat : advice.diagnostics) {
        // It would name ranks as not read that the card below shows.
        const bool isOfHiddenRanks = caveat.code == "missing-ranks" &&
                                     m_session.selection().ranks().size() < m_session.profile()->run().ranks.size();
        const QString text = isOfHiddenRanks
                                 ? tr("These findings are for the shown ranks. The Advice page can take all ranks.")
                                 : textOf(caveat);
        if (std::ranges::count(shownByPage, caveat.code, &Diagnostic::code) == 0)
            grid->addWidget(elidedLabel(text, TextStyle::Muted), grid->rowCount(), 0, 1, -1);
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
