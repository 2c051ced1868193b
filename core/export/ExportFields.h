#pragma once

#include "core/io/JsonObject.h"
#include "core/model/Rank.h"

// The JSON that an export adds so that Stepscope can read it back whole; docs/export.md lists it.
namespace stepscope {

/// `"name":...,"cat":...,"x-label":...`.
[[nodiscard]] std::string labelFields(const Rank& rank, const Label& label);
[[nodiscard]] std::string flowFields(std::string_view name, std::string_view category);
[[nodiscard]] std::string detailJson(const Rank& rank, const Detail& detail);
[[nodiscard]] JsonObject rankArguments(const Rank& rank);
[[nodiscard]] JsonObject stepArguments(const Rank& rank, const Step& step, TimeNs shiftNs);
[[nodiscard]] JsonObject trackArguments(const Rank& rank, const TrackInfo& info);
[[nodiscard]] JsonObject counterArguments(const Rank& rank, const Counter& counter);

} // namespace stepscope
