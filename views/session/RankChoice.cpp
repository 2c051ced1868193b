#include "views/session/RankChoice.h"

#include "views/widgets/Controls.h"

#include <QBoxLayout>
#include <QComboBox>

namespace stepscope::views {

RankChoice::RankChoice(Selection& selection, std::function<void()> changed) : m_selection(selection)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    m_ranks = addChoice(row, tr("Rank"), {}, std::move(changed));
    connect(&selection, &Selection::ranksChanged, this, &RankChoice::listRanks);
    // Once it has a parent; before that, showing it would open a window.
    QMetaObject::invokeMethod(this, &RankChoice::listRanks, Qt::QueuedConnection);
}

void RankChoice::listRanks()
{
    QStringList numbers;
    for (const int number : m_selection.rankNumbers())
        numbers << QString::number(number);
    setChoices(m_ranks, numbers);
}

RankPtr RankChoice::rank() const
{
    RankPtr chosen = m_ranks->count() > 0 ? m_selection.rank(m_ranks->currentText().toInt()) : nullptr;
    return chosen ? chosen : m_selection.ranks().front();
}

void setChoices(QComboBox* choice, const QStringList& items)
{
    const QString chosen = choice->currentText();
    choice->clear();
    choice->addItems(items);
    choice->setCurrentIndex(static_cast<int>(std::max<qsizetype>(0, items.indexOf(chosen))));
    choice->parentWidget()->setVisible(items.size() > 1);
}

QComboBox* addHidingChoice(QBoxLayout* row, const QString& label, std::function<void()> changed)
{
    auto* holder = new QWidget;
    auto* inner = new QHBoxLayout(holder);
    inner->setContentsMargins({});
    row->addWidget(holder);
    holder->hide();
    QComboBox* choice = addChoice(inner, label, {}, std::move(changed));
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    return choice;
}

} // namespace stepscope::views
