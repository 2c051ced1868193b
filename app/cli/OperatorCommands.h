#pragma once

#include "app/cli/Command.h"
#include "core/analysis/efficiency/Hardware.h"
#include "core/analysis/operators/Operators.h"

namespace stepscope::cli {

[[nodiscard]] Command operatorsCommand();
[[nodiscard]] Command kernelsCommand();
[[nodiscard]] Command efficiencyCommand();

/// Those that `ops` and `compare` share.
[[nodiscard]] std::vector<Option> operatorOptions();
[[nodiscard]] GroupBy groupingOf(const Arguments& options);
[[nodiscard]] OperatorFilter filterOf(const Arguments& options);

[[nodiscard]] Option hardwareOption();
[[nodiscard]] Hardware hardwareOf(const Arguments& options);

} // namespace stepscope::cli
