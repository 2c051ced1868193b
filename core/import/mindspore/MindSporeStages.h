#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// Gives a rank its stage from the name of its cluster table: `*_cluster_analyse_MODE_STAGES_RANKS_RANK.csv`.
void placeByClusterTable(const std::filesystem::path& file, RankBuilder& builder);

} // namespace stepscope
