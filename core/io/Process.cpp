#include "core/io/Process.h"

#include "core/base/Text.h"
#include "core/io/File.h"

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

std::atomic<const std::string*> cutMappingMessage = nullptr;

extern "C" void endOnCutMapping(int /*number*/)
{
    const std::string& message = *cutMappingMessage.load();
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(1);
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

void allowMappedFiles()
{
    static const std::string kMessage =
        "stepscope: " +
        printable(
            Error{pathText(cacheFolder()), msg("A file was cut while it was in use. Run the command again.")}.text()) +
        '\n';
    cutMappingMessage = &kMessage;
    std::signal(SIGBUS, endOnCutMapping);
}

bool areMappedFilesAllowed()
{
    return cutMappingMessage != nullptr;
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
