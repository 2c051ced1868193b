#include "core/table/Table.h"

namespace stepscope {

std::optional<std::size_t> Table::columnOf(std::string_view key) const
{
    const auto found = std::ranges::find(columns, key, &Column::key);
    return found == columns.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - columns.begin()));
}

} // namespace stepscope
