#include "app/window/Progress.h"

#include "views/jobs/Task.h"
#include "views/widgets/Controls.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace stepscope::views {
namespace {

constexpr int kProgressSteps = 1000;

} // namespace

ProgressStrip::ProgressStrip(Task* task, bool showsTitle)
    : m_task(task), m_content(new QWidget), m_title(plainLabel({}, TextStyle::Muted)), m_bar(new QProgressBar)
{
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setFixedWidth(showsTitle ? 140 : 320);
    QToolButton* cancel = linkButton(tr("Cancel"));
    connect(cancel, &QToolButton::clicked, this, [this] {
        if (Task* shown = shownTask())
            shown->interrupt();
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

Task* ProgressStrip::shownTask() const
{
    const auto found = std::ranges::find_if(Task::running(), [this](const Task* task) {
        return m_task != nullptr ? task == m_task : !task->title().isEmpty();
    });
    return found == Task::running().end() ? nullptr : *found;
}

void ProgressStrip::timerEvent(QTimerEvent* /*event*/)
{
    constexpr int kQuietMs = 200;
    const Task* task = shownTask();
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

} // namespace stepscope::views
