#include "app/window/WelcomePage.h"

#include "views/widgets/Controls.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QShortcut>

namespace stepscope::views {

WelcomePage::WelcomePage(const QList<QAction*>& actions) : m_recent(new QListWidget)
{
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(QStringLiteral(":/stepscope/stepscope.svg")).pixmap(88, 88));
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(kGap);
    buttons->addStretch();
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->text());
        if (action == actions.front())
            button->setProperty("look", QStringLiteral("primary"));
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();

    auto* card = new Card(tr("Recent"));
    m_recentCard = card;
    card->setFixedWidth(640);
    card->body()->addWidget(m_recent);
    m_recent->setAccessibleName(tr("Recent profiles"));
    m_recent->setTextElideMode(Qt::ElideLeft);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setIconSize({16, 16});
    m_recent->setCursor(Qt::PointingHandCursor);
    const auto choose = [this] {
        if (const int row = m_recent->currentRow(); row >= 0)
            emit recentChosen(std::filesystem::path(m_paths.at(static_cast<std::size_t>(row))));
    };
    connect(m_recent, &QListWidget::itemClicked, this, choose);
    new QShortcut(Qt::Key_Return, m_recent, this, choose, Qt::WidgetShortcut);

    auto* column = new QVBoxLayout(this);
    column->setSpacing(kGap);
    column->addStretch(2);
    column->addWidget(logo, 0, Qt::AlignHCenter);
    column->addWidget(plainLabel(QStringLiteral("Stepscope"), TextStyle::Title), 0, Qt::AlignHCenter);
    column->addWidget(
        plainLabel(tr("See where a training step's time goes, on Ascend NPUs and on GPUs."), TextStyle::Muted), 0,
        Qt::AlignHCenter);
    column->addSpacing(kGap);
    column->addLayout(buttons);
    column->addWidget(plainLabel(tr("Or drop a profile folder, a trace or an archive here."), TextStyle::Muted), 0,
                      Qt::AlignHCenter);
    column->addSpacing(kGap);
    column->addWidget(card, 0, Qt::AlignHCenter);
    column->addStretch(3);
}

void WelcomePage::setRecent(const std::vector<std::filesystem::path>& paths)
{
    constexpr std::size_t kMostShown = 7;
    m_recent->clear();
    m_paths = paths;
    m_paths.resize(std::min(paths.size(), kMostShown));
    for (const std::filesystem::path& path : m_paths)
        new QListWidgetItem(themedIcon(QStringLiteral("folder")), readablePath(path), m_recent);
    m_recent->ensurePolished();
    m_recent->setFixedHeight(std::max(0, m_recent->sizeHintForRow(0)) * m_recent->count() + 4);
    m_recentCard->setVisible(!paths.empty());
}

} // namespace stepscope::views
