#pragma once

#include "core/analysis/communication/GroupTraffic.h"

namespace stepscope {

[[nodiscard]] Table collectivesTable(std::vector<Collective> rows, const std::vector<Group>& groups);
[[nodiscard]] Table linksTable(std::vector<LinkRow> rows, const std::vector<Group>& groups);
[[nodiscard]] Table groupsTable(std::vector<GroupRow> rows);
[[nodiscard]] Table sizesTable(std::vector<SizeRow> rows);
[[nodiscard]] Table stragglersTable(std::vector<Straggler> rows);

} // namespace stepscope
