#include "core/io/Process.h"

#include <unistd.h>

#include <csignal>

namespace stepscope {

void reportWriteFailuresAsErrors()
{
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool isErrorStreamATerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

} // namespace stepscope
