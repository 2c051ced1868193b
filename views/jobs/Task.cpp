#include "views/jobs/Task.h"

#include "core/base/System.h"
#include "views/jobs/Workers.h"
#include "views/widgets/Dialogs.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QMetaMethod>
#include <QPointer>
#include <QTimer>

#include <atomic>

namespace stepscope::views {
namespace {

std::vector<Task*> runningTasks;

struct Outcome {
    std::shared_ptr<void> value;
    std::optional<QString> failure;
};

/// Why `action` did not end, where it threw.
std::optional<QString> failureOf(const std::function<void()>& action)
{
    try {
        action();
        return {};
    } catch (const Cancelled&) {
        return Task::tr("The work was cancelled.");
    } catch (const std::bad_alloc&) {
        return Task::tr("There is not enough memory. Show fewer ranks, or select fewer steps.");
    } catch (const std::exception& exception) {
        return QString::fromUtf8(exception.what());
    }
}

} // namespace

Task::Task(QString title) : m_title(std::move(title)) {}

Task::~Task()
{
    cancel();
}

void Task::cancel()
{
    if (m_job)
        m_job->cancel();
    forget();
}

void Task::interrupt()
{
    if (isRunning()) {
        cancel();
        emit interrupted();
        emit gaveUp();
    }
}

const std::vector<Task*>& Task::running()
{
    return runningTasks;
}

void Task::forget()
{
    m_job.reset();
    m_done = nullptr;
    std::erase(runningTasks, this);
}

void Task::start(std::function<std::shared_ptr<void>(const Job&)> work, std::function<void(void*)> done)
{
    cancel();
    const Job job;
    m_job = job;
    m_done = std::move(done);
    runningTasks.push_back(this);
    workers().start([this, job, work = std::move(work)] {
        auto outcome = std::make_shared<Outcome>();
        outcome->failure = failureOf([&] {
            job.check();
            outcome->value = work(job);
        });
        if (job.isCancelled())
            return;
        // A task cancels its job before it goes, so `this` lives for as long as the job is not cancelled.
        workers().deliver([this, job, outcome = std::move(outcome)] {
            if (!job.isCancelled())
                finish(outcome->value.get(), outcome->failure);
            releaseOnWorker(std::move(outcome->value));
        });
    });
}

void Task::finish(void* value, std::optional<QString> failure)
{
    const auto done = std::move(m_done);
    forget();
    const QPointer<Task> alive(this);
    if (!failure)
        failure = failureOf([&] { done(value); });
    if (!failure || !alive)
        return;
    if (isSignalConnected(QMetaMethod::fromSignal(&Task::failed)))
        emit failed(*failure);
    else
        showError(nullptr, tr("The work could not be finished."), *failure);
    emit gaveUp();
}

bool waitUntilIdle(int timeoutMs)
{
    // Results lead to further work through queued calls, so one quiet pass proves nothing.
    constexpr int kQuietPasses = 3;
    const QDeadlineTimer deadline(timeoutMs);
    QTimer heartbeat;
    heartbeat.start(20);
    for (int quiet = 0; quiet < kQuietPasses;) {
        if (deadline.hasExpired())
            return false;
        const bool busy = !runningTasks.empty();
        QCoreApplication::processEvents(busy ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        quiet = busy || !runningTasks.empty() ? 0 : quiet + 1;
    }
    return true;
}

void finishWorkers()
{
    while (!runningTasks.empty())
        runningTasks.back()->cancel();
    workers().finish();
}

void releaseOnWorker(std::shared_ptr<const void> value)
{
    static std::atomic<int> pending = 0;
    if (!value)
        return;
    ++pending;
    workers().start([value = std::move(value)]() mutable {
        value.reset();
        if (--pending == 0)
            returnFreedMemory();
    });
}

} // namespace stepscope::views
