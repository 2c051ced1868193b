#pragma once

#include "core/base/Message.h"

#include <array>
#include <cstdint>

namespace stepscope {

/// What a producer says about how one call was made, beside its inputs' shapes and types.
enum class Attribute : std::uint8_t {
    InputFormats,
    InputStrides,
    InputValues, ///< Of the inputs that are no tensors, joined by `;`.
    OutputShapes,
    OutputTypes,
    OutputFormats,
    BlockDim,
    MixBlockDim,
    Hf32,
    Grid,
    Block,
    Registers,
    SharedMemory,
};

struct AttributeInfo {
    std::string_view key; ///< In JSON, exports and summaries. It never changes once released.
    Message (*title)() = nullptr;
    bool isNumber = false;
};

/// In the order of the enum.
inline constexpr std::array kAttributes{
    AttributeInfo{"input_formats", [] { return msg("Input formats"); }},
    AttributeInfo{"input_strides", [] { return msg("Input strides"); }},
    AttributeInfo{"input_values", [] { return msg("Input values"); }},
    AttributeInfo{"output_shapes", [] { return msg("Output shapes"); }},
    AttributeInfo{"output_types", [] { return msg("Output types"); }},
    AttributeInfo{"output_formats", [] { return msg("Output formats"); }},
    AttributeInfo{"block_dim", [] { return msg("Block dim"); }, true},
    AttributeInfo{"mix_block_dim", [] { return msg("Mix block dim"); }, true},
    AttributeInfo{"hf32", [] { return msg("HF32"); }},
    AttributeInfo{"grid", [] { return msg("Grid"); }},
    AttributeInfo{"block", [] { return msg("Block"); }},
    AttributeInfo{"registers", [] { return msg("Registers a thread"); }, true},
    AttributeInfo{"shared_memory_bytes", [] { return msg("Shared memory"); }, true},
};

/// A call's attributes are one text of lines `key=value`, so that calls that were made alike share it.
/// This adds a line, unless the value is empty.
void addAttribute(std::string& attributes, Attribute attribute, std::string_view value);

/// Empty where it was not recorded.
[[nodiscard]] std::string_view attributeIn(std::string_view attributes, Attribute attribute);

} // namespace stepscope
