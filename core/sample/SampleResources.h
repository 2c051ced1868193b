#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// Adds memory, CPU samples, a data pipeline and tensor statistics that follow the sample's steps and operators. Its
/// planted faults: a slow Map that leaves the host queue empty, a loss that is kept in each step, and a NaN.
void addSampleResources(RankBuilder& builder);

} // namespace stepscope
