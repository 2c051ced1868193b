#include "core/analysis/efficiency/CallTensors.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/model/Attributes.h"

namespace stepscope {
namespace {

/// Producers write a list as `[a,b]`, whose items may be lists, or as `a;b`. Empty where it is cut.
std::optional<std::vector<std::string_view>> itemsOfList(std::string_view text)
{
    if (!text.starts_with('['))
        return text.empty() ? std::vector{text} : split(text, ';');
    std::vector<std::string_view> items;
    int depth = 0;
    std::size_t start = 1;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char character = text[index];
        if (depth == 1 && (character == ',' || character == ']')) {
            items.push_back(text.substr(start, index - start));
            start = index + 1;
        }
        if (character == '[' || character == ']')
            depth += character == '[' ? 1 : -1;
    }
    return depth == 0 && !items.empty() ? std::optional(items) : std::nullopt;
}

/// A list of tensors has no sizes of its own.
std::optional<Sizes> sizesOfItem(std::string_view item)
{
    if (item.starts_with("[["))
        return Sizes();
    return parseSizes(item.starts_with('[') && item.ends_with(']') ? item.substr(1, item.size() - 2) : item);
}

bool isPlausible(const CallTensor& tensor)
{
    constexpr double kMostElements = 1e12;
    return std::ranges::all_of(tensor.sizes, [](std::int64_t size) { return size >= 0; }) &&
           tensor.elements() <= kMostElements;
}

std::optional<std::vector<CallTensor>> parseTensors(std::string_view shapes, std::string_view types,
                                                    std::string_view formats)
{
    const auto shapeItems = itemsOfList(shapes);
    const auto typeItems = itemsOfList(types);
    if (!shapeItems || !typeItems || typeItems->size() > shapeItems->size())
        return {};
    const std::vector<std::string_view> formatItems = split(formats, ';');
    std::vector<CallTensor> tensors;
    for (const std::string_view item : *shapeItems) {
        const std::size_t index = tensors.size();
        auto sizes = sizesOfItem(item);
        if (!sizes)
            return {};
        tensors.push_back({.sizes = std::move(*sizes),
                           .type = vocabulary::dataTypeNamed(index < typeItems->size() ? (*typeItems)[index] : ""),
                           .storage = vocabulary::storageNamed(index < formatItems.size() ? formatItems[index] : "")});
        if (!isPlausible(tensors.back()))
            return {};
    }
    return tensors;
}

} // namespace

double CallTensor::elements() const
{
    double count = 1;
    for (const std::int64_t size : sizes)
        count *= static_cast<double>(size);
    return count;
}

double CallTensor::bytes() const
{
    double count = 1;
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
        const bool isExpanded = strides.size() == sizes.size() && strides[axis] == 0 && sizes[axis] > 0;
        count *= isExpanded ? 1 : static_cast<double>(sizes[axis]);
    }
    return count * type.bytes;
}

std::optional<Sizes> parseSizes(std::string_view text)
{
    Sizes sizes;
    if (trimmed(text).empty())
        return sizes;
    for (const std::string_view part : split(text, ',')) {
        const std::optional<std::int64_t> size = parseInteger(trimmed(part));
        if (!size)
            return {};
        sizes.push_back(*size);
    }
    return sizes;
}

std::optional<CallTensors> tensorsOf(const Rank& rank, const Detail& detail)
{
    const auto attribute = [&](Attribute which) { return attributeIn(rank.text(detail.attributes), which); };
    if (detail.inputShapes == StringId::Empty && attribute(Attribute::OutputShapes).empty())
        return {};
    auto inputs =
        parseTensors(rank.text(detail.inputShapes), rank.text(detail.inputTypes), attribute(Attribute::InputFormats));
    auto outputs = parseTensors(attribute(Attribute::OutputShapes), attribute(Attribute::OutputTypes),
                                attribute(Attribute::OutputFormats));
    if (!inputs || !outputs)
        return {};
    const std::vector<std::string_view> values = split(attribute(Attribute::InputValues), ';');
    const auto strides = itemsOfList(attribute(Attribute::InputStrides)).value_or(std::vector<std::string_view>());
    for (std::size_t index = 0; index < inputs->size(); ++index) {
        if (index < values.size())
            (*inputs)[index].value = values[index];
        if (index < strides.size())
            (*inputs)[index].strides = sizesOfItem(strides[index]).value_or(Sizes());
    }
    return CallTensors{std::move(*inputs), std::move(*outputs)};
}

} // namespace stepscope
