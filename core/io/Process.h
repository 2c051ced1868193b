#pragma once

#include "core/base/Job.h"

namespace stepscope {

/// Makes a write to a closed pipe, or past the limit on file size, fail rather than end the process.
void reportWriteFailuresAsErrors();
[[nodiscard]] bool isErrorStreamATerminal();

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
