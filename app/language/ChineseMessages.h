#pragma once

#include <span>
#include <string_view>

namespace stepscope {

struct TranslatedMessage {
    std::string_view pattern;
    std::string_view translation; ///< Empty where there is none yet.
};

/// The patterns of msg(), from `translations/stepscope_zh_CN.ts`.
[[nodiscard]] std::span<const TranslatedMessage> chineseMessages();

} // namespace stepscope
