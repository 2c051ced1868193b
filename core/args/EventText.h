#pragma once

#include <optional>
#include <string>

// Finds its way in the text of a Chrome trace, damaged or not.
namespace stepscope {

/// The `args` object at `start` as strict JSON, with the repairs that the import made. Empty where it cannot be read,
/// or not without more text.
[[nodiscard]] std::optional<std::string> strictArguments(const char* start, const char* end, bool isEndOfFile);

/// The same, appended to `json`, which stays as it was where that gives false.
[[nodiscard]] bool appendStrictArguments(std::string& json, const char* start, const char* end, bool isEndOfFile);

/// The first `{` after `from` that looks like the start of an event, or null. It can be wrong inside arguments.
[[nodiscard]] const char* findEventStart(const char* from, const char* end);

} // namespace stepscope
