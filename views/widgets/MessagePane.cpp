#include "views/widgets/MessagePane.h"

#include "views/widgets/Controls.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QLabel>

namespace stepscope::views {

MessagePane::MessagePane(QWidget* below)
    : m_title(plainLabel({}, TextStyle::Title)), m_detail(plainLabel({}, TextStyle::Muted))
{
    m_detail->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* column = new QVBoxLayout;
    column->setSpacing(kGap);
    column->addStretch(2);
    for (QLabel* label : {m_title, m_detail}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        column->addWidget(label);
    }
    column->addWidget(below, 0, Qt::AlignHCenter);
    column->addStretch(3);

    auto* row = new QHBoxLayout(this);
    row->addStretch(1);
    row->addLayout(column, 3);
    row->addStretch(1);
}

void MessagePane::setMessage(const QString& title, const QString& detail)
{
    m_title->setText(title);
    m_detail->setText(detail);
}

QString MessagePane::title() const
{
    return m_title->text();
}

} // namespace stepscope::views
