#include "core/import/chrome/EventMeaning.h"

#include "core/import/chrome/CollectiveFields.h"
#include "core/import/support/ImportSupport.h"
#include "core/io/Decimal.h"
#include "core/io/JsonScanner.h"
#include "core/model/Attributes.h"

namespace stepscope::chrome {
namespace {

/// A list is lines that end in `;`, or an array with any spacing.
std::string compactList(std::string_view raw)
{
    std::string text = decodeString(raw);
    std::erase_if(text, [](char c) { return isJsonSpace(c) || c == '"'; });
    return text.find_first_not_of("[];,") == std::string::npos ? std::string() : text;
}

/// `["", "[1, 1]", "True"]` gives `;1,1;True`.
std::string compactValues(std::string_view raw)
{
    std::string text;
    bool isQuoted = false;
    for (const char c : raw) {
        if (c == '"')
            isQuoted = !isQuoted;
        else if (c == ',' && !isQuoted)
            text += ';';
        else if (!isJsonSpace(c) && c != '[' && c != ']')
            text += c;
    }
    return text.find_first_not_of(';') == std::string::npos ? std::string() : text;
}

std::string attributesOfEvent(const RawEvent& event)
{
    std::string attributes;
    addAttribute(attributes, Attribute::InputStrides, compactList(event[Field::InputStrides]));
    addAttribute(attributes, Attribute::InputValues, compactValues(event[Field::InputValues]));
    addAttribute(attributes, Attribute::Grid, compactList(event[Field::Grid]));
    addAttribute(attributes, Attribute::Block, compactList(event[Field::Block]));
    addAttribute(attributes, Attribute::Registers, event[Field::Registers]);
    addAttribute(attributes, Attribute::SharedMemory, event[Field::SharedMemory]);
    return attributes;
}

} // namespace

Label labelOfEvent(std::string_view name, std::string_view category, Field field, std::string_view refinement,
                   std::span<const Dialect> dialects, RankBuilder& builder)
{
    Label label{.name = builder.intern(name), .category = builder.intern(category)};
    if (const Category* known = categoryNamed(category)) {
        label.role = known->role;
        if (isDeviceWork(label.role))
            label.core = builder.intern(label.role == Role::Copy ? cores::kDma : cores::kGpu);
    }
    for (const Dialect& dialect : dialects) {
        if (field != Field::Ignored && dialect.labelField == field)
            dialect.refineLabel(refinement, label, builder);
    }
    return label;
}

Detail detailOfEvent(const RawEvent& event, std::span<const Dialect> dialects, RankBuilder& builder)
{
    for (const Dialect& dialect : dialects) {
        if (dialect.readDetail != nullptr && event.has(dialect.detailField))
            return dialect.readDetail(event[dialect.detailField], builder);
    }
    Detail detail{.inputShapes = builder.intern(compactList(event[Field::InputShapes])),
                  .inputTypes = builder.intern(compactList(event[Field::InputTypes])),
                  .group = builder.intern(decodeString(event[Field::Group]))};
    detail.waitsOn =
        static_cast<std::uint32_t>(std::max<std::int64_t>(0, parseInteger(event[Field::WaitsOn]).value_or(0)));
    detail.bytes = bytesOfElements(parseInteger(event[Field::Elements]), event[Field::ElementType])
                       .value_or(parseScaled(event[Field::Bytes], 0).value_or(-1));
    detail.attributes = builder.intern(attributesOfEvent(event));
    // Kineto writes 0 where it cannot estimate it.
    if (const auto percent = parseReal(event[Field::Occupancy]); percent > 0)
        detail.metrics.set(metricNamed("occupancy"), *percent / 100);
    readCollectiveFields(event, detail, builder);
    return detail;
}

} // namespace stepscope::chrome
