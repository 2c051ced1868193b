#include "app/window/Progress.h"

#include "views/common/QtText.h"
#include "views/common/Task.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace stepscope::views {
namespace {

constexpr int kProgressSteps = 1000;

Task* oldestTitledTask()
{
    const auto found = std::ranges::find_if(Task::running(), [](const Task* task) { return !task->title().isEmpty(); });
    return found == Task::running().end() ? nullptr : *found;
}

} // namespace

ProgressStrip::ProgressStrip(bool showsTitle, QWidget* parent)
    : QWidget(parent), m_content(new QWidget), m_title(plainLabel({}, TextStyle::Muted)), m_bar(new QProgressBar)
{
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setFixedWidth(showsTitle ? 140 : 320);
    auto* cancel = new QToolButton;
    cancel->setText(tr("Cancel"));
    cancel->setProperty("look", QStringLiteral("link"));
    connect(cancel, &QToolButton::clicked, this, [] {
        if (Task* task = oldestTitledTask())
            task->interrupt();
    });
    auto* row = new QHBoxLayout(m_content);
    row->setContentsMargins({});
    row->addWidget(m_title);
    row->addWidget(m_bar);
    row->addWidget(cancel);
    m_title->setVisible(showsTitle);
    (new QHBoxLayout(this))->addWidget(m_content);
    layout()->setContentsMargins({});
    setFixedHeight(fontMetrics().height() + 6);
    m_content->hide();
    startTimer(100);
}

void ProgressStrip::timerEvent(QTimerEvent* /*event*/)
{
    constexpr int kQuietMs = 200;
    const Task* task = oldestTitledTask();
    if (task == nullptr)
        m_busy.invalidate();
    else if (!m_busy.isValid())
        m_busy.start();
    m_content->setVisible(task != nullptr && m_busy.hasExpired(kQuietMs));
    if (task != nullptr) {
        m_title->setText(task->title());
        m_bar->setMaximum(task->fraction() < 0 ? 0 : kProgressSteps);
        m_bar->setValue(static_cast<int>(task->fraction() * kProgressSteps));
    }
}

ProgressPane::ProgressPane(const QString& title)
    : m_title(plainLabel(title, TextStyle::Title)), m_cause(plainLabel({}, TextStyle::Muted))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(80, 0, 80, 0);
    column->addStretch(2);
    for (QLabel* label : {m_title, m_cause}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        column->addWidget(label);
    }
    column->addWidget(new ProgressStrip(false), 0, Qt::AlignHCenter);
    column->addStretch(3);
}

void ProgressPane::showFailure(const QString& title, const QString& cause)
{
    m_title->setText(title);
    m_cause->setText(cause);
}

} // namespace stepscope::views
