#include "core/import/nsight/NvtxOperators.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/TextReader.h"

namespace stepscope {
namespace {

/// All that follows a key.
std::string_view textAfter(std::string_view text, std::string_view key)
{
    const std::size_t start = text.find(key);
    return start == std::string_view::npos ? std::string_view() : text.substr(start + key.size());
}

} // namespace

std::optional<NvtxOperator> operatorOfRange(std::string_view text)
{
    std::string_view sequence = textAfter(text, ", seq = ");
    const std::string_view sizes = textAfter(text, ", sizes = ");
    if (!text.starts_with("aten::") && !contains(text, ", op_id = ") && sequence.empty() && sizes.empty())
        return {};
    NvtxOperator call{.name = text.substr(0, text.find(',')),
                      .inputShapes = std::string(sizes.substr(0, sizes.find(", input_op_ids"))),
                      .link = static_cast<std::uint32_t>(parseInteger(takeUntil(sequence, ',')).value_or(-1) + 1)};
    std::erase(call.inputShapes, ' ');
    if (call.inputShapes.find_first_not_of("[],") == std::string::npos)
        call.inputShapes.clear();
    return call;
}

} // namespace stepscope
