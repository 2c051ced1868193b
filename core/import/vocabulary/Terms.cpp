#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {
namespace {

bool fitsPattern(std::string_view name, std::string_view pattern)
{
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos)
        return name == pattern;
    if (!name.starts_with(pattern.substr(0, star)))
        return false;
    name.remove_prefix(star);
    pattern.remove_prefix(star + 1);
    // The earliest match of each middle part leaves the most room for the rest.
    for (star = pattern.find('*'); star != std::string_view::npos; star = pattern.find('*')) {
        const std::size_t start = name.find(pattern.substr(0, star));
        if (start == std::string_view::npos)
            return false;
        name.remove_prefix(start + star);
        pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
}

} // namespace

bool isOneOf(std::string_view name, std::string_view names)
{
    for (std::size_t bar = names.find('|'); bar != std::string_view::npos; bar = names.find('|')) {
        if (fitsPattern(name, names.substr(0, bar)))
            return true;
        names.remove_prefix(bar + 1);
    }
    return fitsPattern(name, names);
}

} // namespace stepscope::vocabulary
