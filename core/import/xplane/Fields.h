#pragma once

#include <protozero/pbf_reader.hpp>

#include <string_view>

// Shorthands for reading protocol buffers.
namespace stepscope::xplane {

using protozero::pbf_reader;
using protozero::pbf_wire_type;

/// A longer name or value is cut. Events share their texts, so the cost of each must be bounded.
inline constexpr std::size_t kLongestText = 1 << 14;

constexpr std::uint32_t varintTag(std::uint32_t field)
{
    return protozero::tag_and_type(field, pbf_wire_type::varint);
}

constexpr std::uint32_t bytesTag(std::uint32_t field)
{
    return protozero::tag_and_type(field, pbf_wire_type::length_delimited);
}

inline std::string_view takeBytes(pbf_reader& message)
{
    const protozero::data_view bytes = message.get_view();
    return {bytes.data(), bytes.size()};
}

inline std::string_view takeText(pbf_reader& message)
{
    return takeBytes(message).substr(0, kLongestText);
}

} // namespace stepscope::xplane
