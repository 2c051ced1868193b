#include "core/io/Process.h"

#include <unistd.h>

#include <csignal>

namespace stepscope {
namespace {

std::atomic<const Job*> signalledJob = nullptr;

extern "C" void cancelSignalledJob(int number)
{
    if (number != SIGHUP) // The terminal and its shell each send one.
        std::signal(number, SIG_DFL);
    if (const Job* job = signalledJob.load())
        job->cancel(); // It only sets a lock-free flag.
}

void handleEndingSignals(void (*handler)(int))
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (struct sigaction present{}; sigaction(number, nullptr, &present) == 0 && present.sa_handler != SIG_IGN)
            std::signal(number, handler);
    }
}

} // namespace

void reportWriteFailuresAsErrors()
{
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool isErrorStreamATerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

CancelOnSignal::CancelOnSignal(const Job& job)
{
    signalledJob = &job;
    handleEndingSignals(cancelSignalledJob);
}

CancelOnSignal::~CancelOnSignal()
{
    handleEndingSignals(SIG_DFL);
    signalledJob = nullptr;
}

} // namespace stepscope
