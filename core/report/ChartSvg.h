#pragma once

#include "core/report/Document.h"

namespace stepscope::report {

/// For text and attributes of HTML and SVG.
[[nodiscard]] std::string escapedXml(std::string_view text);

/// Each is a whole SVG file, which also stands within HTML.
[[nodiscard]] std::string svgOf(const Bars& chart);
[[nodiscard]] std::string svgOf(const Curves& chart);

} // namespace stepscope::report
