#pragma once

#include "core/report/Document.h"

namespace stepscope::report {

struct Markdown {
    struct File {
        std::string name;
        std::string bytes;
    };

    std::string text;
    std::vector<File> pictures; ///< They belong in the text's folder.
};

/// CommonMark with GitHub's tables. The names of its pictures start with `stem`.
[[nodiscard]] Markdown markdownOf(const Document& document, const std::string& stem);

} // namespace stepscope::report
