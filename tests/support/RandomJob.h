#pragma once

#include "tests/support/Traces.h"

namespace stepscope::test {

/// One rank of a synthetic training job. The seed decides whether the device lags, how many streams it uses, and
/// whether the job has graphs, collectives, copies, a loader, blocking calls, missing links and a late start.
[[nodiscard]] KinetoTrace randomJob(unsigned seed);

} // namespace stepscope::test
