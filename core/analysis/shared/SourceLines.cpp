#include "core/analysis/shared/SourceLines.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/Vocabulary.h"

namespace stepscope {

std::vector<std::string> recordedStackOf(const std::vector<Argument>& arguments)
{
    std::vector<std::string> frames;
    for (const Argument& argument : arguments) {
        if (lowered(argument.key) != kCallStackKey)
            continue;
        for (const std::string_view part : split(argument.value, ';')) {
            for (const std::string_view line : split(part, '\n')) {
                if (!trimmed(line).empty())
                    frames.emplace_back(trimmed(line));
            }
        }
    }
    return frames;
}

std::string SourceLines::of(const Origin& origin)
{
    if (origin.line != SliceId::None)
        return std::string(m_rank.name(m_rank.slice(origin.line)));
    const SliceId call = origin.forward != SliceId::None ? origin.forward : origin.call;
    if (call == SliceId::None || (!m_hasStacks && m_triesLeft-- <= 0))
        return {};
    const std::vector<std::string> stack =
        recordedStackOf(m_reader.list(m_rank.slice(call).args).value_or(std::vector<Argument>()));
    m_hasStacks |= !stack.empty();
    const auto own = std::ranges::find_if(stack, isUsersFrame);
    return own == stack.end() ? "" : *own;
}

} // namespace stepscope
