#include "views/widgets/Controls.h"

#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>
#include <QStyledItemDelegate>
#include <QToolButton>

namespace stepscope::views {

Card::Card(const QString& title, QWidget* parent)
    : QFrame(parent), m_title(elidedLabel({}, TextStyle::Heading)), m_header(new QHBoxLayout),
      m_body(new QVBoxLayout(this))
{
    setProperty("look", QStringLiteral("card"));
    m_title->setMinimumHeight(26);

    m_header->setSpacing(6);
    m_header->addWidget(m_title, 1);
    m_body->setContentsMargins(12, 8, 12, 8);
    m_body->setSpacing(4);
    m_body->addLayout(m_header);
    setTitle(title);
}

void Card::setTitle(const QString& title)
{
    m_title->setText(title);
    m_title->setToolTip(plainTip(title));
    setAccessibleName(title);
    if (focusProxy() != nullptr)
        focusProxy()->setAccessibleName(title);
}

void Card::setFlat()
{
    setProperty("look", QStringLiteral("flat"));
    m_body->setContentsMargins(10, 4, 6, 0);
}

QSplitter* splitOf(Qt::Orientation orientation, std::initializer_list<std::pair<QWidget*, int>> shares)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(kGap);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto& [widget, share] : shares) {
        splitter->addWidget(widget);
        sizes << share * 1000;
    }
    splitter->setSizes(sizes);
    return splitter;
}

void clearLayout(QLayout& layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

QComboBox* addChoice(QBoxLayout* row, const QString& label, const QStringList& items, std::function<void()> changed)
{
    auto* box = new QComboBox;
    box->setItemDelegate(new QStyledItemDelegate(box));
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setAccessibleName(label);
    box->addItems(items);
    QObject::connect(box, &QComboBox::activated, box, std::move(changed));
    row->addWidget(plainLabel(label, TextStyle::Muted));
    row->addWidget(box);
    return box;
}

QToolButton* iconButton(const QString& icon, const QString& name)
{
    auto* button = new QToolButton;
    button->setIcon(themedIcon(icon));
    button->setToolTip(plainTip(name));
    button->setAccessibleName(name);
    return button;
}

QToolButton* linkButton(const QString& text)
{
    auto* button = new QToolButton;
    button->setText(plainMenuText(text));
    button->setAccessibleName(text);
    button->setProperty("look", QStringLiteral("link"));
    return button;
}

QLineEdit* filterField(const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    field->setClearButtonEnabled(true);
    field->addAction(themedIcon(QStringLiteral("search")), QLineEdit::LeadingPosition);
    return field;
}

QToolButton* clearingChip(const QString& name)
{
    QToolButton* chip = iconButton(QStringLiteral("close"), name);
    chip->setProperty("look", QStringLiteral("chip"));
    chip->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    chip->setIconSize({12, 12});
    chip->hide();
    return chip;
}

void setChipText(QToolButton* chip, const QString& text)
{
    chip->setText(plainMenuText(chip->fontMetrics().elidedText(text, Qt::ElideRight, 220)));
    chip->setVisible(!text.isEmpty());
}

} // namespace stepscope::views
