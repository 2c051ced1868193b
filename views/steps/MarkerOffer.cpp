#include "views/steps/MarkerOffer.h"

#include "views/session/TermsDialog.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace stepscope::views {

MarkerOffer::MarkerOffer(Session& session)
    : Card(tr("This profile has no steps")), m_suggestion(elidedLabel(QString(), TextStyle::Body)),
      m_accept(new QPushButton(tr("Use it as the step marker")))
{
    QLabel* how =
        elidedLabel(tr("Choose a slice that begins each step: right-click it on the timeline and pick “Use as "
                       "step marker”, or type a pattern for its name."),
                    TextStyle::Muted);
    body()->addWidget(how);
    body()->addWidget(m_suggestion);
    m_suggestion->setAccessibleName(tr("Suggested marker"));
    auto* typed = new QPushButton(tr("Type a pattern…"));
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 4, 0, 4);
    row->setSpacing(8);
    for (QPushButton* button : {m_accept, typed}) {
        button->setAccessibleName(button->text());
        row->addWidget(button);
    }
    row->addStretch();
    body()->addLayout(row);

    connect(typed, &QPushButton::clicked, this, [this, &session] { (new TermsDialog(session, this))->open(); });
    connect(m_accept, &QPushButton::clicked, this, [this, &session] {
        UserTerms terms = session.terms();
        terms.stepMarker = NamePattern::exactly(m_name);
        session.navigator().reopenWith(terms);
    });
}

void MarkerOffer::suggest(const std::string& name)
{
    m_name = name;
    m_suggestion->setText(tr("“%1” repeats, though it may only be a layer of the model.").arg(shortName(name)));
    m_suggestion->setToolTip(plainTip(qs(name)));
    m_suggestion->setVisible(!name.empty());
    m_accept->setVisible(!name.empty());
}

} // namespace stepscope::views
