#pragma once

#include "core/io/Json.h"
#include "core/model/RankBuilder.h"

namespace stepscope {

/// One entry of `profiler_metadata.json`, or of the table `META_DATA`: the rank's place in its job, or its environment.
void readAscendMetadataEntry(std::string_view key, JsonValue value, RankBuilder& builder);

} // namespace stepscope
