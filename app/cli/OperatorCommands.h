#pragma once

#include "app/cli/Command.h"
#include "core/analysis/operators/Operators.h"

// The options that say which operators count and how they are grouped.
namespace stepscope::cli {

[[nodiscard]] Command operatorsCommand();

[[nodiscard]] std::vector<Option> operatorOptions();
[[nodiscard]] GroupBy groupingOf(const Arguments& options);
[[nodiscard]] OperatorFilter filterOf(const Arguments& options);

} // namespace stepscope::cli
