#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace stepscope {

/// A JSON object, built member by member. A member with no value is left out.
class JsonObject {
public:
    JsonObject& text(std::string_view key, std::string_view value);
    JsonObject& number(std::string_view key, std::optional<std::int64_t> value);
    JsonObject& flag(std::string_view key, bool value);
    /// `json` must be valid.
    JsonObject& raw(std::string_view key, std::string_view json);
    [[nodiscard]] std::string json() const { return "{" + m_members + "}"; }

private:
    std::string m_members;
};

} // namespace stepscope
