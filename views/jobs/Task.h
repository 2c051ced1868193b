#pragma once

#include "core/base/Job.h"

#include <QObject>

#include <optional>
#include <vector>

namespace stepscope::views {

/// Runs work off the GUI thread, where the latest request wins. Use it from the GUI thread, usually as a member.
class Task : public QObject {
    Q_OBJECT

public:
    /// `title` stands in the status bar while the work takes long, beside its progress and Cancel.
    explicit Task(QString title = {});
    /// Cancels the work, and does not wait for it.
    ~Task() override;

    /// Calls `work(const Job&)` on a worker, then `done(result)` on the GUI thread, unless the task was run again,
    /// cancelled or destroyed first. `work` captures values and never a widget; `done` may capture the task's owner.
    template <typename Work, typename Done>
    void run(Work work, Done done)
    {
        using Value = std::invoke_result_t<Work&, const Job&>;
        start([work = std::move(work)](const Job& job) mutable { return std::make_shared<Value>(work(job)); },
              [done = std::move(done)](void* value) mutable { done(std::move(*static_cast<Value*>(value))); });
    }

    /// Drops the work without a signal.
    void cancel();
    /// Cancels on the user's behalf, and emits interrupted().
    void interrupt();

    [[nodiscard]] bool isRunning() const { return m_job.has_value(); }
    [[nodiscard]] const QString& title() const { return m_title; }

    /// From 0 to 1; negative where unknown.
    [[nodiscard]] double fraction() const { return m_job ? m_job->fraction() : -1; }

    /// Oldest first.
    [[nodiscard]] static const std::vector<Task*>& running();

signals:
    /// The work or `done` ran out of memory or threw. Where nothing is connected, the user gets a dialog.
    void failed(const QString& cause);
    void interrupted();
    /// Follows a failure or an interruption, and does not replace the dialog: for owners that must stop waiting.
    void gaveUp();

private:
    void start(std::function<std::shared_ptr<void>(const Job&)> work, std::function<void(void*)> done);
    void finish(void* value, std::optional<QString> failure);
    void forget();

    QString m_title;
    std::optional<Job> m_job;
    std::function<void(void*)> m_done;
};

/// Processes events until no task runs and none is about to. False where that takes longer than `timeoutMs`.
bool waitUntilIdle(int timeoutMs = 60'000);
/// Cancels every task and waits for the workers. Call it before the application object goes.
void finishWorkers();

void releaseOnWorker(std::shared_ptr<const void> value);

/// Frees something large off the GUI thread.
template <typename Value>
void disposeLater(Value value)
{
    releaseOnWorker(std::make_shared<Value>(std::move(value)));
}

/// The same object, which a worker frees, whoever lets go of it last.
template <typename Value>
[[nodiscard]] std::shared_ptr<Value> freedOnWorker(std::shared_ptr<Value> value)
{
    Value* const pointer = value.get();
    return {pointer, [value = std::move(value)](Value*) mutable { releaseOnWorker(std::move(value)); }};
}

} // namespace stepscope::views
