#pragma once

#include "core/base/FlatVector.h"
#include "core/base/Ids.h"

#include <string_view>

namespace stepscope {

/// A rank's strings, all valid UTF-8. Views stay valid once the rank is built, and until the next add() before that.
struct StringPool {
    FlatVector<char> text;
    FlatVector<std::uint64_t> ends;

    [[nodiscard]] std::string_view operator[](StringId id) const
    {
        const std::size_t index = indexOf(id);
        const std::uint64_t start = index == 0 ? 0 : ends[index - 1];
        return {text.data() + start, ends[index] - start};
    }
    [[nodiscard]] std::size_t size() const { return ends.size(); }
    StringId add(std::string_view string)
    {
        text.append(string);
        ends.push_back(text.size());
        return static_cast<StringId>(ends.size() - 1);
    }
};

} // namespace stepscope
