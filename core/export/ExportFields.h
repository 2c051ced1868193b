#pragma once

#include "core/model/Rank.h"

// The JSON that an export adds so that Stepscope can read it back whole; docs/export.md lists it.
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

/// `"name":...,"cat":...,"x-label":...`.
[[nodiscard]] std::string labelFields(const Rank& rank, const Label& label);
[[nodiscard]] std::string detailJson(const Rank& rank, const Detail& detail);
[[nodiscard]] JsonObject rankArguments(const Rank& rank);
[[nodiscard]] JsonObject stepArguments(const Rank& rank, const Step& step, TimeNs shiftNs);
[[nodiscard]] JsonObject trackArguments(const Rank& rank, const TrackInfo& info);
[[nodiscard]] JsonObject counterArguments(const Rank& rank, const Counter& counter);

} // namespace stepscope
