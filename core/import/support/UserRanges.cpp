#include "core/import/support/UserRanges.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/TableReader.h"

namespace stepscope {
namespace {

/// These libraries have no step marker of their own; scripts name a range `ProfilerStep#7`, `step 7` or `iteration_7`.
std::optional<std::int64_t> stepOfUserRange(std::string_view name)
{
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const std::string word = digits < name.size() ? parseHeading(name.substr(0, digits)).key : "";
    const bool isStep = word == "profilerstep" || word == "step" || word == "iteration" || word == "iter";
    return isStep ? parseInteger(name.substr(digits)) : std::nullopt;
}

/// All that follows a key.
std::string_view restAfterKey(std::string_view text, std::string_view key)
{
    const std::size_t start = text.find(key);
    return start == std::string_view::npos ? std::string_view() : text.substr(start + key.size());
}

/// PyTorch's emit_nvtx() writes `aten::mm, seq = 3, op_id = 7, sizes = [[8, 4], [4, 2]]`. False for any other range.
bool describeOperator(std::string_view text, Slice& slice, RankBuilder& builder)
{
    std::string_view sequence = restAfterKey(text, ", seq = ");
    const std::string_view sizes = restAfterKey(text, ", sizes = ");
    if (!text.starts_with("aten::") && !contains(text, ", op_id = ") && sequence.empty() && sizes.empty())
        return false;
    slice.link = static_cast<std::uint32_t>(parseInteger(takeUntil(sequence, ',')).value_or(-1)) + 1;
    std::string shapes(sizes.substr(0, sizes.find(", input_op_ids")));
    std::erase(shapes, ' ');
    if (shapes.find_first_not_of("[],") != std::string::npos)
        slice.detail = builder.detail({.inputShapes = builder.intern(shapes)});
    return true;
}

} // namespace

void addUserRange(RankBuilder& builder, TrackId thread, Slice slice, std::string_view name, std::string_view category)
{
    const bool isOperator = describeOperator(name, slice, builder);
    if (isOperator)
        name = name.substr(0, name.find(','));
    const auto step = stepOfUserRange(name);
    slice.label = builder.label({.name = builder.intern(name),
                                 .category = builder.intern(category),
                                 .role = isOperator && !step ? Role::HostOperator : Role::Annotation});
    builder.addSlice(thread, slice);
    if (step)
        builder.addStep({*step, slice.range()});
}

void addUserMark(RankBuilder& builder, TrackId thread, TimeNs timeNs, std::string_view name, std::string_view category)
{
    const Label label{.name = builder.intern(name), .category = builder.intern(category), .role = Role::Instant};
    builder.addSlice(thread, {.startNs = timeNs, .label = builder.label(label)});
}

} // namespace stepscope
