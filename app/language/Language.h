#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

struct Language {
    std::string code; ///< `en` or `zh_CN`.
    std::string name; ///< In that language.
};

[[nodiscard]] std::vector<Language> languages();

/// Translates core's messages, and Qt's `tr()` where an application object exists. The language is that of
/// `STEPSCOPE_LANGUAGE`, else `chosen`, else the locale's. Gives its code.
std::string useLanguage(std::string_view chosen = {});
/// The same for one of languages(), whatever the environment says.
std::string forceLanguage(const std::string& code);
/// The code of the one in use.
[[nodiscard]] std::string currentLanguage();

} // namespace stepscope
