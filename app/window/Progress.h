#pragma once

#include <QElapsedTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace stepscope::views {

/// The title, the progress and a Cancel button of the oldest running task, once one has run for a moment.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(bool showsTitle, QWidget* parent = nullptr);

protected:
    void timerEvent(QTimerEvent* event) override;

private:
    QWidget* m_content;
    QLabel* m_title;
    QProgressBar* m_bar;
    QElapsedTimer m_busy;
};

/// What stands in a profile's place until its first rank has loaded.
class ProgressPane : public QWidget {
    Q_OBJECT

public:
    explicit ProgressPane(const QString& title);

    void showFailure(const QString& title, const QString& cause);

private:
    QLabel* m_title;
    QLabel* m_cause;
};

} // namespace stepscope::views
