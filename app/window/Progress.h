#pragma once

#include <QElapsedTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace stepscope::views {

class Task;

/// The title, the progress and a Cancel button of a task, once it has run for a moment.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    /// Without a task, it shows the oldest running one that has a title.
    ProgressStrip(Task* task, bool showsTitle);

protected:
    void timerEvent(QTimerEvent* event) override;

private:
    /// Null while it does not run.
    [[nodiscard]] Task* shownTask() const;

    Task* m_task;
    QWidget* m_content;
    QLabel* m_title;
    QProgressBar* m_bar;
    QElapsedTimer m_busy;
};

} // namespace stepscope::views
