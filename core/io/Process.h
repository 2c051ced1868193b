#pragma once

#include "core/base/Job.h"

namespace stepscope {

/// Makes a write to a closed pipe, or past the limit on file size, fail rather than end the process.
void reportWriteFailuresAsErrors();
[[nodiscard]] bool isErrorStreamATerminal();

/// From now on the cache is mapped rather than read, which is faster, but ends the process with a message and the exit
/// status 1 where another program cuts one of its files meanwhile. So it suits a command, and not the window.
void allowMappedFiles();
[[nodiscard]] bool areMappedFilesAllowed();

/// While it lives, Ctrl+C, a request to terminate and a closed terminal cancel the job, so that partial files are
/// removed. A second Ctrl+C or request ends the process. A signal that was ignored, as under nohup, stays so.
class CancelOnSignal {
public:
    explicit CancelOnSignal(const Job& job);
    CancelOnSignal(const CancelOnSignal&) = delete;
    CancelOnSignal& operator=(const CancelOnSignal&) = delete;
    ~CancelOnSignal();
};

} // namespace stepscope
