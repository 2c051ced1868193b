#pragma once

#include "core/analysis/communication/Traffic.h"

namespace stepscope {

/// Decides which sends and receives are a pipeline's. Where no stage is recorded, ranks that send to each other in a
/// row, and that were all read, get their places in it as stages. The transfers must have their peers.
void settleStages(Traffic& traffic);

} // namespace stepscope
