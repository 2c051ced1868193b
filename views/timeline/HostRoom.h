#pragma once

#include "views/timeline/Row.h"

namespace stepscope::views {

/// Decides how far the host's threads start open. `rows` are one rank's, in order and without headings. The threads get
/// the part of `room` that leaves the first streams in sight: those with operators first, and Python frames last.
void fitHostRows(std::vector<Row>& rows, int room, int laneHeight);

} // namespace stepscope::views
