#include "views/advise/AdvicePage.h"

#include "views/advise/Findings.h"
#include "views/session/HardwareFile.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QLabel>

namespace stepscope::views {

AdvicePage::AdvicePage(Session& session) : Page(session)
{
    toolbar()->addWidget(
        elidedLabel(
            tr("“Up to” bounds the saving in a typical step; “expected” comes from a replay of the fix. Savings do not add up."),
            TextStyle::Muted),
        1);
    addReachChoice();
}

void AdvicePage::refresh()
{
    compute([ranks = reachedRanks(), scope = selection().scope(), file = hardwareFile()](
                const Job& job) { return advise(ranks, scope, job, readHardware(file).value_or(Hardware())); },
            [this](const Advice& advice) {
                delete std::exchange(m_cards, new QWidget);
                auto* column = new QVBoxLayout(m_cards);
                column->setContentsMargins({});
                column->setSpacing(kGap);
                for (const Finding& finding : advice.findings)
                    column->addWidget(findingCard(finding, session()));
                column->addStretch();
                content()->addWidget(m_cards, 1);
                showRemarks(advice.diagnostics);
                if (advice.findings.empty())
                    showMessage(tr("No rule found as much as 1% of a step to save"), textOf(advice.diagnostics));
            });
}

} // namespace stepscope::views
