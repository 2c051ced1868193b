#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

// Writes `*.xplane.pb`.
namespace stepscope::test {

using XStats = std::map<std::string, std::variant<std::int64_t, std::string>>;

struct XEvent {
    std::string name;
    std::int64_t startNs = 0;
    std::int64_t durationNs = 0;
    XStats stats;
};

struct XPlane {
    std::string name;
    std::map<std::string, std::vector<XEvent>> lines;
    XStats stats;
};

/// The bytes of a file are those of its planes, one after the other.
[[nodiscard]] std::string planeBytes(const XPlane& plane);
/// The plane that says when a file was recorded.
[[nodiscard]] std::string environmentBytes(std::int64_t startNs);
/// One step of JAX on one GPU, beside an unused one.
[[nodiscard]] std::string jaxSpace();

} // namespace stepscope::test
