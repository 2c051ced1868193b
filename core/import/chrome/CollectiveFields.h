#pragma once

#include "core/import/chrome/RawEvent.h"
#include "core/model/RankBuilder.h"

namespace stepscope::chrome {

/// Completes the detail of a collective, of its call or of a sub-task, and gives the builder a group that it lists.
void readCollectiveFields(const RawEvent& event, Detail& detail, RankBuilder& builder);

} // namespace stepscope::chrome
